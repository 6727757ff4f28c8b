package io.hcpreconciler.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafeTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://me:s3cret@proxy:3128             | http://me:[hidden]@proxy:3128
          http://me:s3@c/r:et@proxy               | http://me:[hidden]@proxy
          redis://:s3cret@cache                   | redis://:[hidden]@cache
          https://s3cret@git.test/repo            | https://[hidden]@git.test/repo
          http://a:one@x,https://b:two@y          | http://a:[hidden]@x,https://b:[hidden]@y
          https://s3.test/i?X-Amz-Signature=f&v=1 | https://s3.test/i?X-Amz-Signature=[hidden]&v=1
          https://iso.test/i?arch=x&api_key=k     | https://iso.test/i?arch=x&api_key=[hidden]
          httpsProxy: me:s3cret@proxy:3128        | httpsProxy: me:[hidden]@proxy:3128
          HTTP_PROXY=http://me:s3cret@proxy       | HTTP_PROXY=http://me:[hidden]@proxy
          """)
  void aCredentialInAUrlIsHiddenOnce(String text, String shown) {
    assertThat(SafeText.withoutCredentials(text)).isEqualTo(shown);
    assertThat(SafeText.withoutCredentials(shown)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://api.test:6443/users/me@example.com",
        "https://[fd00::1]:6443/users/me@example.com",
        "docker://busybox:1.36@sha256:0123",
        "ssh://git@git.test/repo",
        "{\"url\":\"https://api.test:6443\",\"owner\":\"me@example.com\"}"
      })
  void whatOnlyResemblesOneStays(String text) {
    assertThat(SafeText.withoutCredentials(text)).isEqualTo(text);
  }

  @Test
  void aLongWordIsNoProblem() {
    String text = "http://me:" + "x".repeat(200_000);

    assertThat(SafeText.withoutCredentials(text)).isEqualTo(text);
  }
}
