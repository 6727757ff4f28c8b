package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.objects.Selector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which clusters a command is about. */
final class SelectionOptions {
  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Only the HostedClusters in this namespace. Default: every namespace.")
  String namespace = "";

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "LABELS",
      description = "Only the HostedClusters with these labels, as in kubectl.")
  Selector labels = Selector.EVERYTHING;

  @Option(
      names = "--cluster",
      paramLabel = "NS/NAME[@HUB]",
      split = ",",
      description = "Only this cluster. Repeatable.")
  List<String> clusters = new ArrayList<>();

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Only part I of a fleet split in N, counting from 0.")
  @Nullable Shard shard;

  static Selection within(String namespace) {
    SelectionOptions options = new SelectionOptions();
    options.namespace = namespace;
    return options.selection();
  }

  Selection selection() {
    Options.require(
        namespace.matches("[a-z0-9-]{0,63}"), "'" + namespace + "' is not a namespace's name");
    return new Selection(namespace, labels, clusters, shard);
  }
}
