package io.hcpreconciler.source.live;

import com.google.common.base.Suppliers;
import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Budget;
import io.hcpreconciler.kube.Budgets;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.RunFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Reads from one management cluster, and decides which failures end the run. */
final class Management {
  static final List<Input> OF_HOST =
      List.of(
          Input.MANAGEMENT_NODES,
          Input.MANAGEMENT_PODS,
          Input.BUDGETS,
          Input.CONTROL_PLANE_STATEFUL_SETS,
          Input.CONTROL_PLANE_CLAIMS,
          Input.MANAGEMENT_VOLUMES,
          Input.VM_INSTANCES);

  private final ApiClient client;
  private final Lister lister;
  private final LiveSettings settings;
  private final Budgets budgets;
  private final Map<Input, Supplier<Reading>> shared;
  private final FleetWorkloads workloads;
  private final Kubelets kubelets;
  private final SharedLogs sharedLogs;
  private final Budget budget;

  Management(ApiClient client, LiveSettings settings, Budgets budgets) {
    this.client = client;
    this.lister = new Lister(client, Api.MANAGEMENT, settings.readsChanges());
    this.settings = settings;
    this.budgets = budgets;
    this.shared = new ConcurrentHashMap<>();
    this.workloads = new FleetWorkloads(client, budgets, settings.requestTimeout());
    this.kubelets = new Kubelets(client);
    this.sharedLogs = new SharedLogs(kubelets, settings);
    this.budget = Budget.unlimited();
  }

  private Management(Management whole, Budget budget) {
    this.client = whole.client;
    this.lister = whole.lister;
    this.settings = whole.settings;
    this.budgets = whole.budgets;
    this.shared = whole.shared;
    this.workloads = whole.workloads;
    this.kubelets = whole.kubelets;
    this.sharedLogs = whole.sharedLogs;
    this.budget = budget;
  }

  /** The same cluster, for the reads of one that it hosts. */
  Management within(Budget ofOne) {
    return new Management(this, ofOne);
  }

  Budget budget() {
    return budget;
  }

  FleetWorkloads workloads() {
    return workloads;
  }

  /** A summary that covers this namespace: the fleet's, or else one that is read now. */
  WorkloadSummary workloadsOf(String namespace) throws ApiException {
    Optional<WorkloadSummary> ofFleet = workloads.summary();
    return ofFleet.isPresent()
        ? ofFleet.get()
        : WorkloadSummary.ofNamespace(client, namespace, budget, settings.requestTimeout());
  }

  ApiClient client() {
    return client;
  }

  Kubelets kubelets() {
    return kubelets;
  }

  SharedLogs sharedLogs() {
    return sharedLogs;
  }

  Lister lister() {
    return lister;
  }

  Deadline deadline() {
    return budget.within(settings.requestTimeout());
  }

  Reading read(Input input) {
    return read(input, "");
  }

  Reading read(Input input, String namespace) {
    return read(input, namespace, Set::of);
  }

  Reading read(Input input, String namespace, Supplier<Set<String>> draining) {
    try {
      return lister.read(input, namespace, draining, deadline());
    } catch (ApiException e) {
      return failed(input.description(), e);
    }
  }

  /** One list of each kind across all namespaces. No object is kept whole. */
  Host host(List<Cluster> outlines, List<Input> inputs) {
    Host.Builder host = new Host.Builder(outlines);
    for (Input input : inputs) {
      Kind kind = input.kind();
      if (kind == Kind.VM_INSTANCE && !host.hasVirtualMachines()) {
        continue;
      }
      try {
        client.fold(
            ApiPath.of(kind, ""),
            budgets.shared().within(settings.requestTimeout()),
            kind::trim,
            () -> host,
            (builder, json) -> {
              builder.add(kind, new Resource(Api.MANAGEMENT, json));
              return Optional.empty();
            });
      } catch (ApiException e) {
        // A server without KubeVirt has no instances, and each one that is missed says so.
        if (kind != Kind.VM_INSTANCE || e.status() != 404) {
          host.lacks(kind, failed(kind.plural(), e));
        }
      }
    }
    return host.build();
  }

  /** What every hosted cluster needs alike is read once in a run. */
  Reading shared(Input input) {
    return shared
        .computeIfAbsent(
            input, any -> Suppliers.memoize(() -> within(budgets.shared()).read(input)))
        .get();
  }

  void forget() {
    shared.clear();
    workloads.forget();
    sharedLogs.forget();
  }

  String describeLoss(ApiException e) {
    return e.status() == 401
        ? client.server() + " no longer accepts our credentials"
        : "lost " + client.server() + ": " + e.getMessage();
  }

  /**
   * One refused list makes one cluster incomplete. A lost server or login spoils all of its
   * clusters, which ends a run that has no other hub.
   */
  Reading.Failed failed(String what, ApiException e) {
    if (e.isLoss() && client.loss().isPresent()) {
      return new Reading.Failed(describeLoss(e));
    } else if (e.isLoss()) {
      throw new RunFailure(
          describeLoss(e) + (e.status() == 401 ? "; log in and run" : "; run") + " again to resume",
          e);
    }
    return new Reading.Failed("cannot read " + what + ": " + e.getMessage());
  }
}
