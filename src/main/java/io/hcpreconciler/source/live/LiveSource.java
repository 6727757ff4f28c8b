package io.hcpreconciler.source.live;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Budgets;
import io.hcpreconciler.kube.Login;
import io.hcpreconciler.kube.NativeCrypto;
import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Destination;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clusters behind one or more kubeconfig contexts. */
public final class LiveSource implements Source {
  private static final Duration NOTABLE_SKEW = Duration.ofSeconds(30);

  private final LiveSettings settings;
  private final LogChoice logs;
  private final Clock clock;
  private final Budgets budgets;
  private final Consumer<String> notes;
  private final Set<String> skewed = new HashSet<>();
  private final List<HubAccess> ways = new ArrayList<>();
  private final Set<String> noted = ConcurrentHashMap.newKeySet();
  private volatile @Nullable LiveHubs hubs;

  public LiveSource(
      LiveSettings settings,
      Thresholds thresholds,
      LogChoice logs,
      Map<String, String> environment,
      Clock clock,
      Consumer<String> notes) {
    this.settings = settings;
    this.logs = logs;
    this.clock = clock;
    this.notes = notes;
    this.budgets =
        new Budgets(
            Runtime.getRuntime().maxMemory(), settings.concurrency(), settings.clusterTimeout());
    for (int i = 0; i < Math.max(1, settings.contexts().size()); i++) {
      String context = settings.contexts().isEmpty() ? "" : settings.contexts().get(i);
      Login login =
          Login.find(settings.kubeconfig(), context.isEmpty() ? null : context, environment);
      Management management =
          new Management(ApiClient.own(login, settings.requestsPerSecond()), settings, budgets);
      Guests guests =
          new Guests(
              management,
              settings,
              login.inCluster(),
              environment,
              notes,
              ConcurrentHashMap.newKeySet());
      ways.add(
          new HubAccess(
              context,
              settings.hubs().isEmpty() ? login.context() : settings.hubs().get(i),
              new ClusterLoader(management, guests, settings, thresholds, logs, clock)));
    }
  }

  @Override
  public String identity() {
    return Digest.of(
        listed().all().stream().map(LiveHub::key).sorted().toList().toString(),
        settings.namespace(),
        settings.guests().kebab());
  }

  /** Of several hubs, one that is down does not keep the others from being checked. */
  @Override
  public Inventory inventory() {
    LiveHubs found = listed();
    return new Inventory(
        found.outlines(), found.all().stream().flatMap(hub -> hub.unread().stream()).toList());
  }

  @Override
  public synchronized void recognize(HubMemory memory) {
    hubs = listed().recognizedBy(memory, this::noteOnce);
  }

  @Override
  public List<ReportedHub> hubs() {
    return listed().all().stream().map(LiveHub::reported).toList();
  }

  @Override
  public List<Cluster> fleet(Collection<ClusterId> troubled) {
    List<Cluster> listed = inventory().outlines();
    if (settings.namespace().isEmpty()) {
      return listed;
    }
    Set<ClusterId> others = new TreeSet<>();
    listed().all().forEach(hub -> others.addAll(hub.everywhere()));
    for (ClusterId id : troubled) {
      try {
        others.addAll(hubOf(id).listsEveryNamespace() ? List.of() : rivals(id));
      } catch (ApiException e) {
        // It is not healthy in any case, and a write looks again.
        notes.accept(
            id.name()
                + ": cannot tell whether another cluster shares its control-plane namespace: "
                + e.getMessage());
      }
    }
    listed.forEach(outline -> others.remove(outline.id()));
    return Stream.concat(listed.stream(), others.stream().map(id -> Rivals.outline(id, now(id))))
        .toList();
  }

  /** The other clusters that map to its control-plane namespace, read now. */
  public List<ClusterId> rivals(ClusterId id) throws ApiException {
    return id.isHosted() ? new Rivals(loader(id).management(), this::noteOnce).of(id) : List.of();
  }

  @Override
  public synchronized void forget() {
    hubs = null;
    ways.forEach(way -> way.management().forget());
  }

  @Override
  public Cluster load(ClusterId id) {
    return use(id, cluster -> cluster);
  }

  @Override
  public <T> T use(ClusterId id, Function<Cluster, T> work) {
    return read(id, (loader, outline) -> loader.withLogs(loader.load(outline)), work);
  }

  @Override
  public <T> T poll(ClusterId id, Function<Cluster, T> work) {
    return read(id, ClusterLoader::load, work);
  }

  @Override
  public void expect(Collection<ClusterId> clusters) {
    if (settings.shortcuts() && settings.inputs().contains(Input.CONTROL_PLANE_DEPLOYMENTS)) {
      for (LiveHub hub : listed().all()) {
        Predicate<ClusterId> its = id -> hub.key().equals(id.management());
        hub.access()
            .management()
            .workloads()
            .expect(
                clusters.stream().filter(its).count(),
                listed().outlines().stream().map(Cluster::id).filter(its).count());
      }
    }
    if (settings.guests() != LiveSettings.Guests.NONE) {
      NativeCrypto.prepareFor(clusters.size());
    }
  }

  @Override
  public List<Host> hosts() {
    NativeCrypto.prepareFor(inventory().outlines().size());
    Map<String, List<Cluster>> byServer =
        inventory().outlines().stream()
            .collect(
                Collectors.groupingBy(
                    each -> Objects.requireNonNull(each.id().management()),
                    TreeMap::new,
                    Collectors.toList()));
    return byServer.values().stream()
        .map(
            clusters ->
                loader(clusters.get(0).id()).management().host(clusters, Management.OF_HOST))
        .toList();
  }

  @Override
  public Destination destination(List<Input> inputs) {
    if (listed().all().size() > 1) {
      throw new BadInput("a new cluster needs one management cluster; give one --context");
    }
    Management management = listed().all().iterator().next().access().management();
    Host host =
        management.host(
            inventory().outlines(), List.of(Input.MANAGEMENT_NODES, Input.MANAGEMENT_PODS));
    return Destination.of(host, inputs, management::read);
  }

  @Override
  public boolean holdsWholeFleet() {
    return settings.namespace().isEmpty() && inventory().unread().isEmpty();
  }

  /** The keys of the hubs of which every cluster was listed. */
  public Set<String> wholeHubs() {
    return listed().all().stream()
        .filter(hub -> settings.namespace().isEmpty() && hub.unread().isEmpty())
        .map(LiveHub::key)
        .collect(Collectors.toSet());
  }

  /** The cluster as it is now: read whole, with no shortcut and nothing from the inventory. */
  @Override
  public Cluster reload(ClusterId id) {
    return read(id, (loader, outline) -> loader.withLogs(loader.reload(outline)), same -> same);
  }

  public Cluster reloadWithoutLogs(ClusterId id) {
    return read(id, ClusterLoader::reload, same -> same);
  }

  /** Whether it uses the service account of the pod that it runs in. */
  public boolean isInCluster() {
    return ways.get(0).loader().guests().inCluster();
  }

  public boolean readsLogs() {
    return logs.isOn();
  }

  /** Longer tails than a snapshot has, of a pod on that client's API server. */
  public PodLogs logsOf(Pod pod, ApiClient client) {
    return PodLogs.read(pod, client, settings);
  }

  /** Whether this run is logged in to the cluster's hub. */
  public boolean reaches(ClusterId id) {
    return listed().of(id).isPresent();
  }

  /** Whether the run has gone on without the cluster's hub. */
  public boolean hasLost(ClusterId id) {
    return hubOf(id).unread().isPresent();
  }

  /** The client of the cluster's management API, or of a standalone cluster. Not to be closed. */
  public ApiClient management(ClusterId id) {
    return loader(id).management().client();
  }

  public Guest guest(ClusterId id, HostedCluster hosted) {
    return loader(id).guests().open(hosted);
  }

  /** The time on the cluster's management API. */
  public Instant now(ClusterId id) {
    return loader(id).now();
  }

  public Hub hub(ClusterId id) {
    return hubOf(id).hub();
  }

  /** The context that was named to reach the cluster, if one was. */
  public Optional<String> context(ClusterId id) {
    return listed().of(id).map(hub -> hub.access().context()).filter(name -> !name.isEmpty());
  }

  @Override
  public void close() {
    ways.forEach(way -> way.client().close());
  }

  private <T> T read(
      ClusterId id, BiFunction<ClusterLoader, Cluster, Cluster> load, Function<Cluster, T> work) {
    return budgets.within(
        budget -> load.apply(loader(id).within(budget), outline(id)).on(hub(id)), work);
  }

  private Cluster outline(ClusterId id) {
    return listed().outline(id).orElseGet(() -> new Cluster(id, "", clock.instant(), Map.of()));
  }

  private ClusterLoader loader(ClusterId id) {
    return hubOf(id).access().loader();
  }

  private LiveHub hubOf(ClusterId id) {
    return listed().of(id).orElseThrow(() -> new IllegalStateException("no hub has " + id.key()));
  }

  private LiveHubs listed() {
    LiveHubs known = hubs;
    return known != null ? known : list();
  }

  private synchronized LiveHubs list() {
    LiveHubs found = hubs;
    if (found == null) {
      found = LiveHubs.list(ways, settings.namespace());
      found.all().forEach(hub -> noteSkew(hub.access()));
      hubs = found;
    }
    return found;
  }

  private void noteSkew(HubAccess way) {
    Duration skew = way.client().skew();
    if (skew.abs().compareTo(NOTABLE_SKEW) > 0 && skewed.add(way.server())) {
      notes.accept(
          "this machine's clock is %s %s that of %s; going by the server's"
              .formatted(
                  Durations.format(skew.abs().truncatedTo(ChronoUnit.SECONDS)),
                  skew.isNegative() ? "ahead of" : "behind",
                  way.server()));
    }
  }

  private void noteOnce(String note) {
    if (noted.add(note)) {
      notes.accept(note);
    }
  }
}
