package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The webhook over several runs of the whole command. */
class NoticesTest {
  @Test
  void aFindingIsPostedWhenNewAndWhenCuredAndAnOutageOnlyDelaysIt() throws IOException {
    List<String> posted = new CopyOnWriteArrayList<>();
    AtomicInteger status = new AtomicInteger(500);
    HttpServer slack =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    slack.createContext(
        "/",
        exchange -> {
          String text = Json.mapper().readTree(exchange.getRequestBody()).path("text").asString();
          if (status.get() == 200) {
            posted.add(text.lines().findFirst().orElseThrow());
          }
          exchange.sendResponseHeaders(status.get(), -1);
          exchange.close();
        });
    slack.start();
    try {
      InProcess command = new InProcess();
      Path manifest =
          Files.copy(
              Path.of("examples/fleet/balanced").toFile().listFiles()[0].toPath(),
              command.folder().resolve("cluster.yaml"));
      command
          .env(
              "HCP_RECONCILER_WEBHOOK",
              "http://127.0.0.1:" + slack.getAddress().getPort() + "/hook-secret")
          .env("HCP_RECONCILER_FROM", manifest.toString())
          .env("HCP_RECONCILER_STATE", command.state().toString());

      assertThat(command.plan().expectExit(0).stderr())
          .contains("HTTP 500; the next run tries again")
          .doesNotContain("hook-secret");
      status.set(200);
      command.plan().expectExit(0);
      command.plan().expectExit(0);
      command.run("fix", manifest.toString()).expectExit(0);
      command.plan().expectExit(0);

      assertThat(posted).containsExactly("hcp-reconciler: 2 new", "hcp-reconciler: 2 cured");
      assertThat(
              Files.readString(command.state().resolve("state.mv.db"), StandardCharsets.ISO_8859_1))
          .doesNotContain("hook-secret");
    } finally {
      slack.stop(0);
    }
  }
}
