package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgnitionEndpointTest {
  @ParameterizedTest
  @CsvSource({
    "lb.example.com:0, ignition-server-proxy, 1",
    "lb.example.com:0, other, 1",
    "lb.example.com:30001, ignition-server-proxy, 1",
    "lb.example.com:30001, ignition-server, 1",
    "lb.example.com:30002, ignition-server-proxy, 0",
    "[fd00::1]:30002, ignition-server-proxy, 0",
    "lb.example.com:30001, other, 0",
    "'', ignition-server-proxy, 0"
  })
  void thePortMustBeTheServicesNodePort(String endpoint, String service, int findings) {
    Spec spec =
        Spec.valid()
            .installed()
            .publish("Ignition", Spec.nodePort("lb.example.com", 0))
            .set("/status", "ignitionEndpoint", "'" + endpoint + "'");
    TestCluster cluster =
        TestCluster.of(spec.cluster())
            .pool(
                "a",
                "{spec: {replicas: 2}, status: {replicas: 0}}",
                TestCluster.conditions(
                    60,
                    "Ready False WaitingForAvailableMachines",
                    "AllMachinesReady False Waiting"))
            .add(
                Input.CONTROL_PLANE_SERVICES,
                service,
                "{spec: {type: NodePort, ports: [{port: 443, nodePort: 30002}]}}");

    assertThat(Routing.causes(cluster))
        .hasSize(findings)
        .allMatch(message -> message.contains("cannot download ignition"));
  }
}
