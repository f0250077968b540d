//! A site's results, with several nodes to post them.

use super::{Cluster, SHORT_LEASE};
use crate::clubs::hooks::{QUICK, assert_all_arrive};

#[test]
fn a_receiver_that_fails_and_stalls_gets_every_result_though_each_node_is_killed() {
    let mut cluster = Cluster::start(2, &[SHORT_LEASE, QUICK]);
    assert_all_arrive(&mut cluster.nodes, |nodes| {
        nodes[1].kill();
        nodes[0].restart();
    });
}
