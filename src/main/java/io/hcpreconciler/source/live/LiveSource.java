package io.hcpreconciler.source.live;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Unread;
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
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.RunFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
  private final Map<String, ClusterLoader> loaders = new LinkedHashMap<>();
  private final Map<String, String> contexts = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final Map<ClusterId, Cluster> outlines = new ConcurrentHashMap<>();
  private final Set<String> noted = ConcurrentHashMap.newKeySet();

  /** With a namespace: by server, the clusters in all of them, where the role may list that. */
  private final Map<String, List<ClusterId>> everywhere = new HashMap<>();

  private @Nullable Inventory inventory;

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
      String name = settings.hubs().isEmpty() ? login.context() : settings.hubs().get(i);
      names.putIfAbsent(login.endpoint().server(), Objects.requireNonNullElse(name, "in-cluster"));
      // Two contexts for one server are one fleet, not two.
      loaders.computeIfAbsent(
          login.endpoint().server(),
          server -> {
            contexts.put(server, context);
            Management management =
                new Management(
                    ApiClient.own(login, settings.requestsPerSecond()), settings, budgets);
            return new ClusterLoader(
                management,
                new Guests(
                    management,
                    settings,
                    login.inCluster(),
                    environment,
                    notes,
                    ConcurrentHashMap.newKeySet()),
                settings,
                thresholds,
                logs,
                clock);
          });
    }
  }

  @Override
  public String identity() {
    return Digest.of(
        new TreeSet<>(loaders.keySet()).toString(),
        settings.namespace(),
        settings.guests().kebab());
  }

  /**
   * Of several management clusters, one that is down does not keep the others from being checked.
   */
  @Override
  public synchronized Inventory inventory() {
    if (inventory == null) {
      List<Unread> unread = new ArrayList<>();
      loaders.forEach(
          (server, loader) -> {
            try {
              List<Cluster> found =
                  ClusterDiscovery.take(loader.management(), settings.namespace(), loader::now);
              if (!settings.namespace().isEmpty()) {
                ClusterDiscovery.everywhere(loader.management())
                    .ifPresent(all -> everywhere.put(server, all));
              }
              found.forEach(outline -> outlines.put(outline.id(), outline.on(hub(outline.id()))));
              Duration skew = loader.management().client().skew();
              if (skew.abs().compareTo(NOTABLE_SKEW) > 0 && skewed.add(server)) {
                notes.accept(
                    "this machine's clock is %s %s that of %s; going by the server's"
                        .formatted(
                            Durations.format(skew.abs().truncatedTo(ChronoUnit.SECONDS)),
                            skew.isNegative() ? "ahead of" : "behind",
                            server));
              }
            } catch (RunFailure | BadInput e) {
              unread.add(
                  new Unread(
                      "context " + contexts.get(server),
                      null,
                      String.valueOf(e.getMessage()),
                      names.get(server),
                      server));
              if (unread.size() == loaders.size()) {
                throw e;
              }
            }
          });
      inventory =
          new Inventory(
              outlines.values().stream().sorted(Comparator.comparing(Cluster::id)).toList(),
              unread);
    }
    return inventory;
  }

  @Override
  public synchronized List<Cluster> fleet(Collection<ClusterId> troubled) {
    List<Cluster> listed = inventory().outlines();
    if (settings.namespace().isEmpty()) {
      return listed;
    }
    Set<ClusterId> others = new TreeSet<>();
    everywhere.values().forEach(others::addAll);
    for (ClusterId id : troubled) {
      try {
        others.addAll(everywhere.containsKey(id.management()) ? List.of() : rivals(id));
      } catch (ApiException e) {
        // It is not healthy in any case, and a write looks again.
        notes.accept(
            id.name()
                + ": cannot tell whether another cluster shares its control-plane namespace: "
                + e.getMessage());
      }
    }
    others.removeAll(outlines.keySet());
    return Stream.concat(listed.stream(), others.stream().map(id -> Rivals.outline(id, now(id))))
        .toList();
  }

  /** The other clusters that map to its control-plane namespace, read now. */
  public List<ClusterId> rivals(ClusterId id) throws ApiException {
    Consumer<String> once =
        note -> {
          if (noted.add(note)) {
            notes.accept(note);
          }
        };
    return id.isHosted() ? new Rivals(loader(id).management(), once).of(id) : List.of();
  }

  @Override
  public synchronized void forget() {
    inventory = null;
    outlines.clear();
    everywhere.clear();
    loaders.values().forEach(loader -> loader.management().forget());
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
      loaders.forEach(
          (server, loader) -> {
            Predicate<ClusterId> its = id -> server.equals(id.management());
            loader
                .management()
                .workloads()
                .expect(
                    clusters.stream().filter(its).count(),
                    outlines.keySet().stream().filter(its).count());
          });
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
    if (loaders.size() > 1) {
      throw new BadInput("a new cluster needs one management cluster; give one --context");
    }
    Management management = loaders.values().iterator().next().management();
    Host host =
        management.host(
            inventory().outlines(), List.of(Input.MANAGEMENT_NODES, Input.MANAGEMENT_PODS));
    return Destination.of(host, inputs, management::read);
  }

  @Override
  public boolean holdsWholeFleet() {
    return settings.namespace().isEmpty() && inventory().unread().isEmpty();
  }

  /** The cluster as it is now: read whole, with no shortcut and nothing from the inventory. */
  @Override
  public Cluster reload(ClusterId id) {
    return read(id, (loader, outline) -> loader.withLogs(loader.reload(outline)), same -> same);
  }

  public Cluster reloadWithoutLogs(ClusterId id) {
    return read(id, ClusterLoader::reload, same -> same);
  }

  public boolean readsLogs() {
    return logs.isOn();
  }

  /** Longer tails than a snapshot has, of a pod on that client's API server. */
  public PodLogs logsOf(Pod pod, ApiClient client) {
    return PodLogs.read(pod, client, settings);
  }

  /** Whether this run is logged in to the API server that the cluster was found on. */
  public boolean reaches(ClusterId id) {
    return loaders.containsKey(id.management());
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
    return Hub.named(names.getOrDefault(id.management(), ""));
  }

  @Override
  public Optional<String> hubName(String management) {
    return Optional.ofNullable(names.get(management));
  }

  /** The context that was named to reach the cluster, if one was. */
  public Optional<String> context(ClusterId id) {
    return Optional.ofNullable(contexts.get(id.management())).filter(name -> !name.isEmpty());
  }

  @Override
  public void close() {
    loaders.values().forEach(loader -> loader.management().client().close());
  }

  private <T> T read(
      ClusterId id, BiFunction<ClusterLoader, Cluster, Cluster> load, Function<Cluster, T> work) {
    return budgets.within(
        budget -> load.apply(loader(id).within(budget), outline(id)).on(hub(id)), work);
  }

  private Cluster outline(ClusterId id) {
    return outlines.getOrDefault(id, new Cluster(id, "", clock.instant(), Map.of()));
  }

  private ClusterLoader loader(ClusterId id) {
    return Objects.requireNonNull(loaders.get(id.management()), id.key());
  }
}
