package io.hcpreconciler.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      api.example.com | ''                      | true
      api.example.com | example.com             | false
      api.example.com | a.org, .example.com     | false
      api.example.com | api.example.com:6443    | false
      api.example.com | api.example.com:443     | true
      notexample.com  | example.com             | true
      api.example.com | *                       | false
      192.0.2.7       | 192.0.2.0/24            | false
      192.0.2.7       | 192.0.2.128/25          | true
      2001:db8::1     | 2001:db8::/32           | false
      127.0.0.1       | ''                      | false
      """)
  void noProxyExemptsHostsAsInKubectl(String host, String noProxy, boolean proxied) {
    assertThat(
            Proxies.forHost(
                    host,
                    6443,
                    Map.of("https_proxy", "proxy.example.com:3128", "NO_PROXY", noProxy))
                .isPresent())
        .isEqualTo(proxied);
  }
}
