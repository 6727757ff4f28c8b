package io.hcpreconciler.cli;

import io.hcpreconciler.config.Shard;
import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.job.Audience;
import io.hcpreconciler.report.Pushgateway;
import io.hcpreconciler.report.Webhook;
import io.hcpreconciler.report.alerts.AlertText;
import io.hcpreconciler.report.alerts.Alertmanagers;
import io.hcpreconciler.report.alerts.ChosenLabels;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whom a run tells: Alertmanager, Prometheus and chat. */
final class AudienceOptions {
  @Option(
      names = "--alertmanager",
      paramLabel = "URL",
      split = ",",
      description = "Post an alert for each root cause or incident. Repeat it for each replica.")
  List<String> alertmanagers = new ArrayList<>();

  @Option(
      names = "--alertmanager-token-file",
      paramLabel = "FILE",
      description = "A bearer token to send to the Alertmanager.")
  @Nullable Path tokenFile;

  @Option(
      names = "--alertmanager-ca",
      paramLabel = "FILE",
      description = "The authorities that sign its certificate, as PEM. Default: the system's.")
  @Nullable Path ca;

  @Option(
      names = "--alert-label",
      paramLabel = "[NAME=]KEY",
      split = ",",
      description = "Copy this label of the HostedCluster to its alerts. Repeatable.")
  List<String> labels = new ArrayList<>();

  @Option(
      names = "--alert-ttl",
      paramLabel = "TIME",
      description = "How long an alert goes on firing if no run posts it again. Default: 24h.")
  Duration ttl = Duration.ofHours(24);

  @Option(
      names = "--runbook-url",
      paramLabel = "URL",
      description =
          "Where you serve the folder docs/rules, to which alerts link. Default: docs/rules.")
  String runbookUrl = "docs/rules";

  @Option(
      names = "--pushgateway",
      paramLabel = "URL",
      description = "Push the run's metrics to this Prometheus Pushgateway.")
  String pushgateway = "";

  @Option(
      names = "--webhook",
      paramLabel = "URL",
      description =
          "Post findings that are new, cured, given up or need a person, as Slack takes them. Best set as HCP_RECONCILER_WEBHOOK.")
  String webhook = "";

  Audience audience(KnownFaults faults, @Nullable Shard shard) {
    Options.require(
        ttl.toMinutes() >= 1 && ttl.compareTo(Duration.ofDays(7)) <= 0,
        "--alert-ttl must be from 1m to 7d");
    List<String> urls = alertmanagers.stream().filter(url -> !url.isBlank()).distinct().toList();
    return new Audience(
        webhook.isEmpty() ? null : new Webhook(webhook),
        urls.isEmpty() ? null : new Alertmanagers(urls, tokenFile, ca, ttl),
        new AlertText(
            ChosenLabels.parse(labels),
            runbookUrl,
            id -> faults.named(id).map(Fault::runbook).filter(url -> !url.isEmpty())),
        pushgateway.isEmpty() ? null : new Pushgateway(pushgateway, shard));
  }
}
