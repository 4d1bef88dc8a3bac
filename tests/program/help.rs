use crate::sonor::sonor;

#[test]
fn an_unknown_command_is_refused_with_the_usage() {
    let home = tempfile::tempdir().unwrap();
    let output = sonor(home.path()).arg("refree").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage"));
}
