//! `push_devices`: the browsers that have asked for Web Push.

use paizhuo_shared::engine::Digest;
use paizhuo_shared::protocol::UserId;

use super::{Row, Store, Stored, signed, sql};
use crate::base::wall_clock;

/// Beyond this a user's oldest is dropped.
const DEVICES_PER_USER: i64 = 10;

pub(crate) struct Device {
    pub(crate) endpoint: String,
    pub(crate) p256dh: String,
    pub(crate) auth: String,
    pub(crate) chinese: bool,
    pub(crate) contact: String,
}

impl Store {
    pub(crate) async fn add_device(
        &self,
        user: &UserId,
        token: Digest,
        device: &Device,
    ) -> Stored<()> {
        let mut transaction = self.writers.begin().await?;
        sql::query(
            "INSERT INTO push_devices (endpoint, token, p256dh, auth, chinese, contact, added_at) VALUES ($1, $2, $3, $4, $5, $6, $7) \
             ON CONFLICT (endpoint) DO UPDATE SET token = $2, p256dh = $3, auth = $4, chinese = $5, contact = $6, added_at = $7",
        )
        .bind(&device.endpoint)
        .bind(token.to_string())
        .bind(&device.p256dh)
        .bind(&device.auth)
        .bind(device.chinese)
        .bind(&device.contact)
        .bind(signed(wall_clock::now()))
        .execute(&mut transaction)
        .await?;
        sql::query(
            "DELETE FROM push_devices WHERE endpoint IN (SELECT endpoint FROM tokens JOIN push_devices ON token = hash \
             WHERE user_id = $1 ORDER BY added_at DESC LIMIT 100 OFFSET $2)",
        )
        .bind(user.as_str())
        .bind(DEVICES_PER_USER)
        .execute(&mut transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn remove_devices_of(&self, token: Digest) -> Stored<()> {
        let query = sql::query("DELETE FROM push_devices WHERE token = $1").bind(token.to_string());
        Ok(query.execute(&self.writers).await.map(drop)?)
    }

    pub(crate) async fn remove_device(&self, endpoint: &str) -> Stored<()> {
        let query = sql::query("DELETE FROM push_devices WHERE endpoint = $1").bind(endpoint);
        Ok(query.execute(&self.writers).await.map(drop)?)
    }

    pub(crate) async fn devices(&self, user: &UserId) -> Stored<Vec<Device>> {
        let query = sql::query(
            "SELECT push_devices.* FROM users JOIN tokens ON user_id = id JOIN push_devices ON token = hash WHERE id = $1 AND NOT banned",
        );
        let rows = query.bind(user.as_str()).fetch_all(&self.readers).await?;
        rows.iter().map(device).collect()
    }

    /// Notes that it is told "your turn" now. False if it has been since `time`.
    pub(crate) async fn note_reminder(&self, endpoint: &str, time: u64) -> Stored<bool> {
        let query = sql::query(
            "UPDATE push_devices SET reminded_at = $3 WHERE endpoint = $1 AND reminded_at <= $2",
        );
        let query = query
            .bind(endpoint)
            .bind(signed(time))
            .bind(signed(wall_clock::certain()));
        Ok(query.execute(&self.writers).await? > 0)
    }
}

fn device(row: &Row) -> Stored<Device> {
    Ok(Device {
        endpoint: row.try_get("endpoint")?,
        p256dh: row.try_get("p256dh")?,
        auth: row.try_get("auth")?,
        chinese: row.try_get("chinese")?,
        contact: row.try_get("contact")?,
    })
}
