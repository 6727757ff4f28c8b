package io.hcpreconciler.cli;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.logs.LogChoice;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.support.KebabCase;
import io.hcpreconciler.support.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How live clusters are reached. */
final class LiveOptions {
  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "Default: KUBECONFIG, then ~/.kube/config, then the pod's service account.")
  @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      split = ",",
      description = "A kubeconfig context. Repeat it for several management clusters.")
  List<String> contexts = new ArrayList<>();

  @Option(
      names = "--hub",
      paramLabel = "NAME",
      split = ",",
      description =
          "What to call the management cluster; one for each --context, in their order. Default: the context's name, or in a pod the infrastructure name.")
  List<String> hubs = new ArrayList<>();

  @Option(
      names = "--guests",
      paramLabel = "HOW",
      description =
          "Reach guests by their external or internal address, or read none and no Secret. Default: auto, which is internal for private guests when run in a pod.")
  LiveSettings.Guests guests = LiveSettings.Guests.AUTO;

  @Option(
      names = "--guest-timeout",
      paramLabel = "TIME",
      description = "For one read of a guest; all its reads get three times this. Default: 10s.")
  Duration guestTimeout = Duration.ofSeconds(10);

  @Option(
      names = "--request-timeout",
      paramLabel = "TIME",
      description = "For one read of the management cluster, with its retries. Default: 30s.")
  Duration requestTimeout = Duration.ofSeconds(30);

  @Option(
      names = "--cluster-timeout",
      paramLabel = "TIME",
      description =
          "For all the reads of one cluster, and a quarter of it for its rules. Default: 4m.")
  private Duration clusterTimeout = Duration.ofMinutes(4);

  @Option(
      names = "--qps",
      paramLabel = "N",
      description = "The most requests a second to a management cluster. Default: 150.")
  double qps = 150;

  @Option(
      names = "--no-shortcuts",
      description = "Read healthy control planes whole too. Slower, with the same findings.")
  boolean noShortcuts;

  /** Whether logs are read. */
  enum Logs implements KebabCase {
    AUTO,
    NONE
  }

  @Option(
      names = "--logs",
      paramLabel = "HOW",
      description =
          "none reads no log, live or from files, and saves none. Default: auto, which reads those that can explain a trouble.")
  Logs logs = Logs.AUTO;

  LogChoice logChoice(Rulebook rulebook) {
    return logs == Logs.NONE ? rulebook.logChoice().off() : rulebook.logChoice();
  }

  /**
   * @param namespace "" for every namespace
   * @param whole whether the caller needs every object, and not only the findings
   */
  LiveSource open(Invocation invocation, Rulebook rulebook, String namespace, boolean whole) {
    return open(
        invocation,
        rulebook,
        namespace,
        whole
            ? Stream.of(Input.values())
                .filter(input -> !input.isOnRequest())
                .collect(Collectors.toSet())
            : rulebook.inputs(),
        !whole,
        JobOptions.USUAL_CONCURRENCY);
  }

  LiveSource open(
      Invocation invocation,
      Rulebook rulebook,
      String namespace,
      Set<Input> inputs,
      boolean maySkip,
      int concurrency) {
    Options.require(qps >= 0.01, "--qps must be at least 0.01");

    return new LiveSource(
        new LiveSettings(
            kubeconfig,
            contexts,
            hubs(Math.max(1, contexts.size())),
            namespace,
            guests,
            positive(requestTimeout),
            positive(guestTimeout),
            clusterTimeout(),
            concurrency,
            qps,
            inputs,
            maySkip && !noShortcuts && rulebook.allowsShortcuts()),
        rulebook.policy().thresholds(),
        logChoice(rulebook),
        invocation.environment(),
        invocation.clock(),
        invocation.terminal()::note);
  }

  /** Without these, a suggested command could reach another cluster. The namespace may be "". */
  List<String> flags(Source source, ClusterId cluster, String namespace) {
    List<String> flags = new ArrayList<>();
    if (kubeconfig != null) {
      flags.addAll(List.of("--kubeconfig", kubeconfig.toString()));
    }
    if (source instanceof LiveSource liveSource) {
      liveSource.context(cluster).ifPresent(context -> flags.addAll(List.of("--context", context)));
      if (!hubs.isEmpty() && !liveSource.isInCluster() && liveSource.reaches(cluster)) {
        flags.addAll(List.of("--hub", liveSource.hub(cluster).name()));
      }
    }
    if (!namespace.isEmpty()) {
      flags.addAll(List.of("-n", namespace));
    }
    if (guests != LiveSettings.Guests.AUTO) {
      flags.addAll(List.of("--guests", guests.kebab()));
    }
    if (logs != Logs.AUTO) {
      flags.addAll(List.of("--logs", logs.kebab()));
    }
    return flags;
  }

  /** A pod has no context to repeat, so only the hub's name keeps its commands off other hubs. */
  boolean namesItsOwnHub(Source source) {
    return !hubs.isEmpty() && source instanceof LiveSource liveSource && liveSource.isInCluster();
  }

  /** The hub of the clusters in files that do not name theirs, as a snapshot does. */
  Hub hubOfFiles() {
    return hubs(1).stream().findFirst().map(Hub::named).orElse(Hub.UNNAMED);
  }

  private List<String> hubs(int wanted) {
    Options.require(hubs.stream().noneMatch(String::isBlank), "--hub needs a name");
    Options.require(
        hubs.isEmpty() || hubs.size() == wanted,
        "--hub gives %s for %s; give one for each --context, in the same order"
            .formatted(Words.count(hubs.size(), "name"), Words.count(wanted, "hub")));
    return hubs;
  }

  Duration clusterTimeout() {
    return positive(clusterTimeout);
  }

  private static Duration positive(Duration timeout) {
    Options.require(!timeout.isZero(), "a timeout must be longer than 0");
    return timeout;
  }
}
