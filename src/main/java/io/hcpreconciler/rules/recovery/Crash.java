package io.hcpreconciler.rules.recovery;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the last words of a container, or its name, say about why it keeps ending. */
@SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
enum Crash {
  // etcd: server/etcdserver/bootstrap.go, server/storage/wal/walpb/record.go, and raft's log.go.
  LOST_DATA(
      "has already been bootstrapped|Was the raft log corrupted, truncated, or lost",
      "the member has lost its data, and cannot rejoin under its old identity",
      Crash.REPLACE_MEMBER),
  DAMAGED_DATA("walpb: crc mismatch", "the member's data is damaged", Crash.REPLACE_MEMBER),
  DATABASE_FULL(
      "mvcc: database space exceeded",
      "etcd's database has reached its quota",
      "Compact and defragment each etcd member, then disarm the NOSPACE alarm with etcdctl."),
  DISK_FULL(
      "no space left on device", "its volume is full", "Enlarge the volume, or free space on it."),
  CERTIFICATE(
      "x509: certificate has expired or is not yet valid",
      "a certificate has expired, or a clock is wrong",
      "Check the node's clock, and that the control plane operator renews its certificates."),
  ARCHITECTURE(
      "exec format error",
      "its image is for another CPU architecture",
      "Use a multi-architecture release, or select management nodes of the release's architecture.");

  private static final String REPLACE_MEMBER =
      "Only while the other members are Ready: delete this member's volume claim (PVC) and then its pod, so that it is added anew.";

  final String cause;
  final String advice;
  private final Pattern words;

  Crash(String words, String cause, String advice) {
    this.words = Pattern.compile(words);
    this.cause = cause;
    this.advice = advice;
  }

  static Optional<Crash> of(Replica replica) {
    return Stream.of(values())
        .filter(crash -> crash.words.matcher(replica.lastWords()).find())
        .findFirst();
  }

  /** The advice, unless it is to replace a member and there is no quorum to copy from. */
  Optional<String> adviceFor(Component component) {
    return advice.equals(REPLACE_MEMBER) && component.isDown()
        ? Optional.empty()
        : Optional.of(advice);
  }

  /** The reboot incident's own cause, which upstream has fixed. */
  static Optional<String> upstreamFix(Replica replica) {
    return replica
        .culprit()
        .filter(
            container ->
                container.name().equals("oas-trust-anchor-generator") && container.restarts() > 0)
        .map(
            container ->
                "oas-trust-anchor-generator fails when it runs again over its old files, as after a reboot. A release with the fix for OCPBUGS-61829 (openshift/hypershift pull 6990; 7145 for 4.19) ends this.");
  }
}
