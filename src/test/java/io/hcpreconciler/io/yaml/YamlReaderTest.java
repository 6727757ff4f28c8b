package io.hcpreconciler.io.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.support.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class YamlReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          on                   | true
          No                   | false
          y                    | true
          'no'                 | "no"
          !!str 12             | "12"
          ~                    | null
          0644                 | 420
          0x1F                 | 31
          -1_000               | -1000
          4294967296           | 4294967296
          1e3                  | 1000.0
          4.17.9               | "4.17.9"
          12:30                | "12:30"
          2026-01-05T03:00:00Z | "2026-01-05T03:00:00Z"
          """)
  void scalarsMeanWhatTheyMeanToKubernetes(String yaml, String json) {
    assertThat(YamlReader.parse("v: " + yaml).get("v")).isEqualTo(Json.mapper().readTree(json));
  }

  /** Each answer is kubectl's. Here ~ is a tab, and ; a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
          a:~b                = "b"
          a: ~b~# c           = "b"
          a:~"b"~#c           = "b"
          a:~;  b: c          = {"b": "c"}
          a: [~b,~c~]~        = ["b", "c"]
          a: {;~b:~c}         = {"b": "c"}
          a~: b               = "b"
          "a"~: b             = "b"
          a: b~c              = "b\\tc"
          a: "b:~c"           = "b:\\tc"
          a:~|~# x;  b:~c;    = "b:\\tc\\n"
          a: |;  b;  ~c~;     = "b\\n\\tc\\t\\n"
          a:~&x~!!str~1       = "1"
          a:;- b:~c           = [{"b": "c"}]
          ---~;a: b           = "b"
          """)
  void aTabSeparatesAsASpaceDoesAndStaysInAValue(String yaml, String json) {
    assertThat(YamlReader.parse(yaml.replace('~', '\t').replace(';', '\n')).get("a"))
        .isEqualTo(Json.mapper().readTree(json));
  }

  @Test
  void aMapsOwnKeysWinOverMergedOnesAndEarlierMergesOverLater() {
    JsonNode json =
        YamlReader.parse("a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {p: 3, <<: [*a, *b]}");

    assertThat(json.get("c")).isEqualTo(YamlReader.parse("{\"p\": 3, \"q\": 1, \"r\": 2}"));
  }

  @Test
  void aTextOfCommentsHoldsNoDocument() {
    assertThat(YamlReader.parse("# nothing\n---\n").isMissingNode()).isTrue();
  }

  @Test
  void fieldsKnowTheirLines() {
    Document document =
        YamlReader.document("%YAML 1.1\r\n---\r\nspec:\r\n  a/b:\r\n  - 1\r\n  - c: 2\r\n");

    assertThat(document.fieldLines())
        .containsEntry("/spec/a~1b", 4)
        .containsEntry("/spec/a~1b/1/c", 6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a: 1;s3cret: 1;s3cret: 2        | 3 | repeated
          {"s3cret": 1,;"s3cret": 2}      | 2 | repeated
          a: 1;b: *s3cret                 | 2 | no anchor
          a: 1;b: "s3cret;c: 2;           | 2 | not closed
          a: 1;b: s3cret: x               | 2 | needs quotes
          a:;\tb: s3cret                  | 2 | tab
          a:;-\ts3cret                    | 2 | tab
          a: 1;s3cret;c: 1                | 2 | colon
          a: !s3cret!x 1                  | 1 | not valid YAML
          a: 1;b: {{ s3cret }}            | 2 | unrendered template
          a: 1;{% if s3cret %};b: 1       | 2 | unrendered template
          {"a":;s3cret}                   | 2 | not valid JSON
          {"a": 1,;"b": "s3cret           | 2 | cut off
          a:\u00A0s3cret;b: 1             | 1 | no-break space
          a: 1;---;b: s3cret              | 3 | second document
          """)
  void aFailureGivesTheLineAndCauseButNeverTheText(String text, int line, String cause) {
    assertThatThrownBy(() -> YamlReader.parse(text.replace(';', '\n')))
        .isInstanceOf(YamlException.class)
        .hasMessageStartingWith("line " + line + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }
}
