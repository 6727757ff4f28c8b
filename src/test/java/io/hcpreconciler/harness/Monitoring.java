package io.hcpreconciler.harness;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A real server of the Prometheus family on loopback, by the name that Debian gives it. */
public record Monitoring(String url, Child process) implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  public static Result promtool(String... arguments) {
    return Child.run(command("promtool", List.of(arguments)));
  }

  public static Monitoring pushgateway() {
    return start("prometheus-pushgateway", "--persistence.file=");
  }

  /** It scrapes the gateway as the shipped ServiceMonitor says, but every second. */
  public static Monitoring prometheus(Monitoring gateway) {
    Path folder = Scratch.folder("prometheus");
    String config =
        """
        scrape_configs:
        - {job_name: gateway, scrape_interval: 1s, honor_labels: true, static_configs: [{targets: ['%s']}]}
        """
            .formatted(URI.create(gateway.url()).getAuthority());
    return start(
        "prometheus",
        "--config.file=" + Io.write(folder.resolve("config.yaml"), config),
        "--storage.tsdb.path=" + folder.resolve("data"));
  }

  /** It sends each alert to the webhook at once, and in a notification of its own. */
  static Monitoring alertmanager(String webhook) {
    Path folder = Scratch.folder("alertmanager");
    String config =
        """
        route: {receiver: team, group_by: ['...'], group_wait: 0s, group_interval: 1s, repeat_interval: 4h}
        receivers: [{name: team, webhook_configs: [{url: '%s', send_resolved: true}]}]
        """
            .formatted(webhook);
    return start(
        "prometheus-alertmanager",
        "--config.file=" + Io.write(folder.resolve("config.yaml"), config),
        "--storage.path=" + folder,
        "--cluster.listen-address=");
  }

  public String get(String path) {
    return Io.unchecked(() -> fetch(path).body());
  }

  /** The series that a Prometheus gives for the expression now. */
  public JsonNode query(String expression) {
    return Manifests.JSON
        .readTree(
            get("/api/v1/query?query=" + URLEncoder.encode(expression, StandardCharsets.UTF_8)))
        .required("data")
        .path("result");
  }

  @Override
  public void close() {
    process.kill();
  }

  private static Monitoring start(String program, String... flags) {
    String address = "127.0.0.1:" + Scratch.freePort();
    List<String> all =
        Stream.concat(Stream.of("--web.listen-address=" + address), Stream.of(flags)).toList();
    Monitoring server = new Monitoring("http://" + address, Child.start(command(program, all)));
    server.process.awaitWhileAlive(program + " is ready", server::isReady);
    return server;
  }

  private boolean isReady() throws InterruptedException {
    try {
      return fetch("/-/ready").statusCode() == 200;
    } catch (IOException e) {
      return false;
    }
  }

  private HttpResponse<String> fetch(String path) throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url + path)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static List<String> command(String name, List<String> arguments) {
    return Stream.concat(Stream.of(Conda.required(name).toString()), arguments.stream()).toList();
  }
}
