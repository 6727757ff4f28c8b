package io.hcpreconciler.source.live;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.DnsAnswer;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Route;
import io.hcpreconciler.scheduling.routers.DnsTargets;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Reading;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Finds out where the domains of routers lead, before a patch moves them. It never fails: a missing
 * answer holds no remedy back.
 */
record DnsLookups(Lister lister, Deadline deadline) {
  /** Longer than the 5 seconds after which a resolver tries its second server. */
  private static final int SECONDS = 6;

  /** No more patches than this are proven in one cluster. */
  private static final int MOST = 20;

  /** The JDK's resolver has no timeout, and cannot be interrupted. */
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dns-%d").build());

  Reading read(Cluster soFar) {
    List<CompletableFuture<Resource>> answers =
        Routers.in(soFar).stream()
            .filter(DnsTargets::matterTo)
            .limit(MOST)
            .map(Routers::controller)
            .flatMap(each -> host(each).map(host -> resolve(each.name(), host)).stream())
            .toList();
    return new Reading.Seen(answers.stream().map(CompletableFuture::join).toList());
  }

  /** Only the default controller has a canary, but any name under a domain leads to its routers. */
  private Optional<String> host(IngressController controller) {
    return (controller.isDefault() ? canaryHost() : Optional.<String>empty())
        .or(
            () ->
                Optional.of(controller.domain())
                    .filter(domain -> !domain.isEmpty())
                    .map(domain -> "canary-openshift-ingress-canary." + domain));
  }

  private Optional<String> canaryHost() {
    try {
      return lister.list(Kind.ROUTE, "openshift-ingress-canary", deadline).stream()
          .filter(route -> route.name().equals("canary"))
          .flatMap(route -> new Route(route).hostAt("default").stream())
          .findFirst();
    } catch (ApiException e) {
      return Optional.empty(); // then it is taken to have the usual host
    }
  }

  private CompletableFuture<Resource> resolve(String controller, String host) {
    return CompletableFuture.supplyAsync(() -> addressesOf(host), THREADS)
        .completeOnTimeout(List.of(), SECONDS, TimeUnit.SECONDS)
        .thenApply(found -> DnsAnswer.of(lister.api(), controller, host, found).resource());
  }

  private static List<InetAddress> addressesOf(String host) {
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      return List.of();
    }
  }
}
