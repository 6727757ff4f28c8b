package io.hcpreconciler.kube;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Kubeconfig;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Pki;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Tunnel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** Our kubeconfig works as it does in kubectl. A guest's gets no such trust. */
@RealCluster
class LoginIT {
  private static ControlPlane plane;
  private static String token;

  @TempDir Path folder;

  @BeforeAll
  static void accounts() {
    plane = Scenarios.management();
    plane.namespaces("login");
    plane.create(Manifests.object(Kind.SERVICE_ACCOUNT, "login", "admin"));
    plane.create(Manifests.object(Kind.SERVICE_ACCOUNT, "login", "nobody"));
    plane
        .kubectl(
            "create",
            "clusterrolebinding",
            "login-admin",
            "--clusterrole=cluster-admin",
            "--serviceaccount=login:admin")
        .expectExit(0);
    token = plane.token("login", "admin");
  }

  @Test
  void aPluginGetsItsArgumentsAsTextAndMayTalkOnStderr() throws IOException {
    script(
        "echo a notice >&2; [ \"$1\" = 'a $b;c' ] && [ -n \"$KUBERNETES_EXEC_INFO\" ] || exit 1\n"
            + "printf '{\"apiVersion\":\"client.authentication.k8s.io/v1\",\"kind\":\"ExecCredential\",\"status\":{\"token\":\"%s\"}}' \"$TOKEN\"");
    planAs(
            "{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin, args: ['a $b;c'], env: [{name: TOKEN, value: "
                + token
                + "}]}}")
        .expectExit(0);
  }

  @Test
  void aPluginThatFailsIsNamed() throws IOException {
    script("exit 1");
    Reports.assertRefused(
        planAs("{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin}}"),
        2,
        "credential plugin './plugin' failed");
  }

  @Test
  void certificatesMayBeFilesBesideTheKubeconfig() throws IOException {
    Files.copy(plane.pki().clientCertificate("filed"), folder.resolve("a.crt"));
    Files.copy(plane.pki().key(), folder.resolve("a.key"));
    planAs("{client-certificate: a.crt, client-key: a.key}").expectExit(0);
  }

  @Test
  void aClientKeyMayBeEcInEitherForm() throws IOException {
    Pki.Client client = plane.pki().ecClient("curved");
    for (Path key : List.of(client.sec1(), client.pkcs8())) {
      long mark = plane.auditMark();
      planAs("{client-certificate: " + client.certificate() + ", client-key: " + key + "}")
          .expectExit(0);

      assertThat(plane.audit(mark)).extracting(AuditEntry::user).containsOnly("curved");
    }
  }

  @Test
  void aPluginIsAskedAgainWhenItsCertificateIsRejected() throws IOException {
    for (Pki pki : List.of(new Pki(), plane.pki())) {
      ObjectNode reply = Manifests.JSON.createObjectNode();
      reply
          .putObject("status")
          .put("clientCertificateData", Files.readString(pki.clientCertificate("renewed")))
          .put("clientKeyData", Files.readString(pki.key()));
      Files.writeString(folder.resolve(pki == plane.pki() ? "good" : "next"), reply.toString());
    }
    script("cd " + folder + " && cat next && cp good next");

    planAs("{exec: {apiVersion: client.authentication.k8s.io/v1, command: ./plugin}}")
        .expectExit(0);
  }

  @Test
  void anEmptyFileAddsNothingAndAMistypedClusterIsNamed() throws IOException {
    Path empty = Files.createFile(folder.resolve("empty"));
    new InProcess().env("KUBECONFIG", empty + ":" + plane.kubeconfig()).plan().expectExit(0);

    Reports.assertRefused(InProcess.against(empty).plan(), 2, "no current context");
    Reports.assertRefused(
        planWith(plane.administrator("a").text().replace("{cluster: ", "{cluster: x")),
        2,
        "its cluster 'x" + plane.name() + "' is missing");
  }

  @Test
  void aServerWithoutASchemeIsHttps() throws IOException {
    assertThat(
            planWith(plane.administrator("a").text().replace("https://", ""))
                .expectExit(0)
                .stdout())
        .contains(plane.url().toString());
  }

  @Test
  void aProxyIsGivenItsOwnLoginAndNeverOurs() throws IOException {
    try (Tunnel tunnel = new Tunnel(plane.url(), "me:p@ss")) {
      String proxy = tunnel.url().toString();
      String withLogin = proxy.replace("//", "//me:p%40ss@");
      String named =
          tunnel.kubeconfig(plane.administrator("a").withToken(token), "https://api.invalid:6443");
      Path unnamed =
          Files.writeString(folder.resolve("unnamed"), named.replace("proxy-url: " + proxy, ""));

      planWith(named.replace(proxy, withLogin)).expectExit(0);
      InProcess.against(unnamed).env("HTTPS_PROXY", withLogin).plan().expectExit(0);
      Result refused = planWith(named.replace(proxy, proxy.replace("//", "//me:mistyped@")));

      Reports.assertRefused(refused, 4, "authenticate with proxy");
      assertThat(refused.toString()).doesNotContain("mistyped");
      assertThat(tunnel.requests())
          .allMatch(head -> head.startsWith("CONNECT api.invalid:6443 "))
          .noneMatch(head -> head.contains(token));
    }
  }

  @Test
  void impersonatedGroupsAndExtrasAreSent() throws IOException {
    String extra = "as-user-extra: {example.com/why: [test]}";
    planAs("{token: " + token + ", as: somebody, as-groups: ['system:masters'], " + extra + "}")
        .expectExit(0);
    Reports.assertRefused(planAs("{token: " + token + ", as: zoë}"), 2, "ASCII");
  }

  @Test
  void impersonationIsHonoured() throws IOException {
    Reports.assertRefused(
        planAs("{token: " + token + ", as: somebody}"), 2, "somebody", "HTTP 403");
  }

  @Test
  void rejectedCredentialsAreBadInputAndLeaveTheLastReportWhole() throws IOException {
    InProcess command = InProcess.against(plane.kubeconfig());
    String before = command.plan().expectExit(0).stdout();

    Reports.assertRefused(
        command.plan("--kubeconfig", user("{token: expired}").toString()),
        2,
        "rejected our credentials");
    Reports.assertRefused(
        command.plan("--kubeconfig", plane.serviceAccount("login", "nobody").file().toString()),
        2,
        "cannot list hostedclusters",
        "forbidden");
    Reports.assertRefused(command.plan("--context", "typo"), 2, "no context 'typo'", plane.name());
    Reports.assertRefused(
        command.plan("--cluster", "clusters/typo"), 2, "no cluster 'clusters/typo'");
    assertThat(command.out().resolve("report.json")).hasContent(before);
    assertThat(command.plan().json().at("/run/id").asInt()).isEqualTo(2);
  }

  @Test
  void aServerThatIsDownIsAFailedRun() {
    Path down =
        plane.administrator("a").at(URI.create("https://127.0.0.1:" + Scratch.freePort())).file();
    Reports.assertRefused(InProcess.against(down).plan(), 4, "cannot reach");
  }

  @Test
  void aServerMustHaveTheRightCertificateUnlessWeSayOtherwise() throws IOException {
    String own = plane.administrator("a").text();
    String stranger =
        new Kubeconfig("a", plane.url(), new Pki().ca(), Map.of("token", token)).text();

    Reports.assertRefused(planWith(stranger), 2, "cannot trust");
    planWith(own.replaceFirst("certificate-authority-data: .*", "insecure-skip-tls-verify: true"))
        .expectExit(0);
    planWith(own.replace("    server:", "    tls-server-name: localhost\n    server:"))
        .expectExit(0);
    Reports.assertRefused(
        planWith(own.replace("    server:", "    tls-server-name: other.invalid\n    server:")),
        2,
        "another name");
  }

  @Test
  void aGuestsKubeconfigCanRunNothingReadNothingAndSwitchNothingOff() throws IOException {
    Path ran = folder.resolve("ran");
    Path plugin = script("touch " + ran);
    Path ourToken = Files.writeString(folder.resolve("token"), token);
    String strangers =
        new Kubeconfig("a", plane.url(), new Pki().ca(), Map.of("token", token)).text();
    Map<String, String> kubeconfigs =
        Map.of(
            "exec",
                userText(
                    "{exec: {apiVersion: client.authentication.k8s.io/v1, command: "
                        + plugin
                        + "}}"),
            "token-file", userText("{tokenFile: " + ourToken + "}"),
            "key-file",
                userText(
                    "{client-certificate: "
                        + plane.pki().clientCertificate("filed")
                        + ", client-key: "
                        + plane.pki().key()
                        + "}"),
            "key-file-as-data",
                userText(
                    "{client-certificate-data: "
                        + plane.pki().clientCertificate("filed")
                        + ", client-key-data: "
                        + plane.pki().key()
                        + "}"),
            "nobody", userText("{}"),
            "insecure",
                strangers.replace("    server:", "    insecure-skip-tls-verify: true\n    server:"),
            "plain", userText("{token: " + token + "}").replace("https://", "http://"),
            "broken", "token: [" + token);
    Scenarios.install(
        kubeconfigs.entrySet().stream()
            .map(each -> new Hosted("tenants", each.getKey()).guestKubeconfig(each.getValue()))
            .toList());
    try {
      long mark = plane.auditMark();
      Result result = InProcess.against(plane.kubeconfig()).plan("-n", "tenants").expectExit(3);

      assertThat(result.json().at("/summary/incomplete").asInt()).isEqualTo(kubeconfigs.size());
      assertThat(result.toString()).doesNotContain(token);
      assertThat(ran).doesNotExist();
      assertThat(plane.audit(mark))
          .allMatch(entry -> entry.user().equals(ControlPlane.PRODUCT_USER))
          .noneMatch(entry -> entry.resource().equals("ingresscontrollers"));
    } finally {
      plane.request("DELETE", Kind.NODE_POOL.path("tenants"));
      plane.request("DELETE", Kind.HOSTED_CLUSTER.path("tenants"));
    }
  }

  private Path script(String body) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("plugin"), "#!/bin/sh\n" + body + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }

  private static String userText(String user) {
    return plane.administrator("a").withToken("x").text().replace("{\"token\":\"x\"}", user);
  }

  private Path user(String user) throws IOException {
    return Files.writeString(folder.resolve("config"), userText(user));
  }

  private Result planAs(String user) throws IOException {
    return planWith(userText(user));
  }

  private Result planWith(String kubeconfig) throws IOException {
    return InProcess.against(Files.writeString(folder.resolve("config"), kubeconfig)).plan();
  }
}
