package io.hcpreconciler.harness;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real kube-apiserver, scheduler and controller manager on loopback, with stand-ins for the
 * kubelet and the OpenShift operators. Get one from {@link Planes}.
 */
public final class ControlPlane extends Api {
  /** Who {@link #kubeconfig()} signs in as. */
  public static final String PRODUCT_USER = "hcp-reconciler";

  /** The test, the controllers and the stand-ins. The audit policy leaves this user out. */
  private static final String HARNESS_USER = "harness";

  private final String name;
  private final Pki pki;
  private final Path folder;
  private final Path harnessKubeconfig;
  private final Set<String> serverNames = new LinkedHashSet<>();
  private final AuditLog auditLog;
  private final Servers servers;
  private final Baseline baseline;
  private final Kubelet kubelet = new Kubelet(this);
  private final MachineController machines = new MachineController(this);
  private final Canary canary = new Canary(this);
  private final StandInLoop standIns;
  private long resetMark;

  ControlPlane(String name, List<Kind> kinds, Pki pki, Etcd etcd) {
    super(URI.create("https://127.0.0.1:" + Scratch.freePort()), pki.clientContext(HARNESS_USER));
    this.name = name;
    this.pki = pki;
    folder = Scratch.folder(name);
    harnessKubeconfig = administrator(HARNESS_USER).file();
    issueServerCertificate();
    auditLog = new AuditLog(folder.resolve("audit.log"));
    servers = new Servers(this, etcd, auditLog.file(), harnessKubeconfig);
    servers.startApiServer();
    Crds.install(this, kinds);
    baseline = new Baseline(this, etcd, "/" + name);
    servers.startControllers();
    List<StandIn> running = new ArrayList<>(List.of(kubelet, new IngressOperator(this), canary));
    if (kinds.contains(Kind.MACHINE_SET)) {
      running.add(machines);
    }
    standIns = StandInLoop.start(this, running);
  }

  /** The plane's name, which is also the context's in its kubeconfigs. */
  public String name() {
    return name;
  }

  /** Removes every object made since start-up, and restarts whatever a test stopped or paused. */
  public void reset() {
    standIns.pause();
    servers.startApiServer();
    if (baseline.hasChanged()) {
      // The scheduler's cache can keep pods that went with their node, and their host ports.
      servers.stopControllers();
      baseline.restore();
    }
    kubelet.reset();
    machines.reset();
    canary.reset();
    servers.startControllers();
    standIns.resume();
    resetMark = auditMark();
  }

  /** A cluster-admin kubeconfig file for the product. */
  public Path kubeconfig() {
    return administrator(PRODUCT_USER).file();
  }

  /** Cluster-admin access by client certificate, under a name that the audit log will show. */
  public Kubeconfig administrator(String user) {
    return Kubeconfig.forAdministrator(name, url(), pki, user);
  }

  /** Access by a token of an existing ServiceAccount, with only what RBAC grants it. */
  public Kubeconfig serviceAccount(String namespace, String account) {
    return new Kubeconfig(name, url(), pki.ca(), Map.of()).withToken(token(namespace, account));
  }

  public String token(String namespace, String account) {
    String path = Kind.SERVICE_ACCOUNT.path(namespace, account) + "/token";
    return call("POST", path, "application/json", "{\"spec\": {}}").at("/status/token").asString();
  }

  /** Runs kubectl as the test, which the audit log leaves out. */
  public Result kubectl(String... arguments) {
    return kubectlWithInput("", arguments);
  }

  public Result kubectlWithInput(String stdin, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Conda.KUBERNETES.program("kubectl").toString(),
            "--kubeconfig=" + harnessKubeconfig,
            "--cache-dir=" + this.folder.resolve("kubectl"));
    builder.command().addAll(List.of(arguments));
    return Child.start(builder, stdin).await();
  }

  public long auditMark() {
    return auditLog.mark();
  }

  /** Every request since the last reset, in order of arrival, except the harness's own. */
  public List<AuditEntry> audit() {
    return audit(resetMark);
  }

  public List<AuditEntry> audit(long mark) {
    return auditLog.since(mark);
  }

  /** The authority that every plane shares. */
  public Pki pki() {
    return pki;
  }

  /** The API server's certificate. Its key is {@link Pki#key()}. */
  public Path serverCertificate() {
    return folder.resolve("server.crt");
  }

  /** Adds DNS names to the API server's certificate, and waits until it serves the new one. */
  public void addServerNames(String... names) {
    if (!serverNames.addAll(List.of(names))) {
      return;
    }
    issueServerCertificate();
    SSLContext tls = pki.clientContext(HARNESS_USER);
    Wait.until(
        "the new certificate is served",
        () -> {
          try (SSLSocket socket =
              (SSLSocket) tls.getSocketFactory().createSocket(url().getHost(), url().getPort())) {
            X509Certificate served = (X509Certificate) socket.getSession().getPeerCertificates()[0];
            socket.getSession().invalidate();
            return served.getSubjectAlternativeNames().stream()
                .map(entry -> entry.get(1).toString())
                .toList()
                .containsAll(serverNames);
          }
        });
  }

  /** Kills the API server, and the controllers, which would be slow to reconnect. Data stays. */
  public void stop() {
    servers.stopControllers();
    servers.stopApiServer();
    auditLog.serverStopped();
  }

  /** Starts whatever is stopped, on the same port, and waits for the API server. */
  public void start() {
    servers.startApiServer();
    servers.startControllers();
  }

  /** Stops the scheduler and the controller manager, until {@link #start} or {@link #reset}. */
  public void stopControllers() {
    servers.stopControllers();
  }

  /** Once this returns, no stand-in writes until they are resumed or the plane is reset. */
  public void pauseStandIns() {
    standIns.pause();
  }

  public void resumeStandIns() {
    standIns.resume();
  }

  public Kubelet kubelet() {
    return kubelet;
  }

  public Canary canary() {
    return canary;
  }

  public MachineController machines() {
    return machines;
  }

  /** Waits until a namespace has just that many Ready and unschedulable pods, and no others. */
  public List<ObjectNode> awaitPods(String namespace, int ready, int unschedulable) {
    List<ObjectNode> pods = new ArrayList<>();
    try {
      Wait.until(
          ready + " Ready and " + unschedulable + " unschedulable pods in " + namespace,
          () -> {
            pods.clear();
            pods.addAll(list(Kind.POD, namespace));
            return pods.size() == ready + unschedulable
                && pods.stream().noneMatch(Kubelet::isTerminating)
                && pods.stream().filter(Manifests::isReady).count() == ready
                && pods.stream().filter(Manifests::isUnschedulable).count() == unschedulable;
          });
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(
          kubectl("get", "pods,deployments,events", "-n", namespace).stdout(), e);
    }
    return pods;
  }

  private void issueServerCertificate() {
    Path issued = pki.serverCertificate(serverNames.toArray(String[]::new));
    Io.unchecked(() -> Files.move(issued, serverCertificate(), StandardCopyOption.ATOMIC_MOVE));
  }
}
