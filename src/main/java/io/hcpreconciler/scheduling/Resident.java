package io.hcpreconciler.scheduling;

import com.google.common.base.Suppliers;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import java.util.List;
import java.util.function.Supplier;

/** A pod that holds its place on a node. Many placements ask the same of it, so it remembers. */
public final class Resident {
  private final String name;
  private final String node;
  private final PodSpec pod;
  private final int priority;
  private final Supplier<Amounts> requests;
  private final Supplier<HostPorts> ports;
  private final Supplier<List<AntiAffinity.Term>> terms;

  public Resident(String name, String node, PodSpec pod) {
    this(name, node, pod, () -> Amounts.requestedBy(pod.spec()));
  }

  private Resident(String name, String node, PodSpec pod, Supplier<Amounts> requests) {
    this.name = name;
    this.node = node;
    this.pod = pod;
    this.priority = pod.priority();
    this.requests = Suppliers.memoize(requests::get);
    this.ports = Suppliers.memoize(() -> HostPorts.of(pod));
    this.terms = Suppliers.memoize(() -> AntiAffinity.terms(pod));
  }

  /** Leaves out the pods that have no node, have finished, or are leaving. */
  public static List<Resident> among(List<Resource> pods) {
    return pods.stream()
        .map(Pod::new)
        .filter(pod -> !pod.nodeName().isEmpty() && !pod.isFinished() && !pod.isTerminating())
        .map(
            pod ->
                new Resident(
                    pod.resource().namespace() + "/" + pod.name(),
                    pod.nodeName(),
                    PodSpec.of(pod.resource())))
        .toList();
  }

  public String name() {
    return name;
  }

  public String node() {
    return node;
  }

  public PodSpec pod() {
    return pod;
  }

  /** Whether it stands for many: see {@link PodTotals}. */
  public boolean isTotal() {
    return pod.namespace().isEmpty();
  }

  /** The same pod, where a total has its requests already. */
  public Resident counted() {
    return new Resident(name, node, pod, () -> Amounts.NONE);
  }

  int priority() {
    return priority;
  }

  Amounts requests() {
    return requests.get();
  }

  HostPorts ports() {
    return ports.get();
  }

  List<AntiAffinity.Term> terms() {
    return terms.get();
  }
}
