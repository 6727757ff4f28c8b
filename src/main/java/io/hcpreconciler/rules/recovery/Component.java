package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Part;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One workload of a control plane, with its pods that have not finished.
 *
 * @param workload empty if it was not seen, or the pods belong to none
 */
record Component(String name, Optional<Workload> workload, List<Replica> replicas) {
  int wanted() {
    return workload.map(Workload::replicas).orElse(replicas.size());
  }

  /** Pods that are not in the snapshot, and that the workload's status says do not exist. */
  int missing() {
    return Math.min(
        Math.max(0, wanted() - replicas.size()), workload.map(Workload::missingPods).orElse(0));
  }

  List<Replica> serving() {
    return replicas.stream().filter(Replica::isServing).toList();
  }

  List<Replica> notServing() {
    return replicas.stream().filter(replica -> !replica.isServing()).toList();
  }

  /** How many pods must serve for it to be of use: for etcd, a quorum. */
  int needed() {
    return name.equals(Dependencies.ETCD) ? wanted() / 2 + 1 : 1;
  }

  boolean isDown() {
    return serving().size() < needed();
  }

  boolean isScaledToZero() {
    return wanted() == 0;
  }

  /** Whether the cluster has no API without it. */
  boolean isCore() {
    return name.equals(Dependencies.ETCD) || name.equals(Dependencies.KUBE_APISERVER);
  }

  /** The parts that it takes with it when it is down. */
  Part[] breaks() {
    return Stream.concat(
            Stream.of(Part.CONTROL_PLANE),
            isDown() ? Dependencies.partOf(name).stream() : Stream.empty())
        .toArray(Part[]::new);
  }

  /** When the pod went that left too few. */
  Optional<Instant> downSince() {
    int spare = Math.max(0, wanted() - needed() - missing());
    return workload
        .flatMap(Workload::unavailableSince)
        .filter(since -> replicas.isEmpty())
        .or(
            () ->
                notServing().stream()
                    .flatMap(replica -> replica.lastChange().stream())
                    .sorted()
                    .skip(spare)
                    .findFirst());
  }

  /** Since when enough pods have served without a break. */
  Optional<Instant> upSince() {
    return serving().stream()
        .flatMap(replica -> replica.lastChange().stream())
        .sorted()
        .skip(needed() - 1L)
        .findFirst();
  }

  /** A Job, a virtual machine or a stray pod that is down is no outage of the control plane. */
  Severity severity() {
    boolean vital =
        workload.isPresent()
            || replicas.stream()
                .anyMatch(r -> r.pod().owner().filter(Pod.Owner::replacesPods).isPresent());
    return vital && isDown() && !isScaledToZero() ? Severity.ERROR : Severity.WARNING;
  }

  /** What its findings are about: the workload, so that they outlive its pods. */
  Resource subject() {
    return workload
        .map(Workload::resource)
        .orElseGet(
            () -> notServing().stream().findFirst().orElse(replicas.get(0)).pod().resource());
  }

  /** Such as "3 of 3 pods". */
  String share(int count) {
    int total = Math.max(wanted(), replicas.size());
    return count + " of " + total + (total == 1 ? " pod" : " pods");
  }
}
