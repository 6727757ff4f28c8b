package io.hcpreconciler.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          env=prod                   | true  | env=prod
          env==prod, tier            | true  | env=prod,tier
          env=dev                    | false | env=dev
          env!=prod                  | false | env!=prod
          region!=east               | true  | region!=east
          env in (dev, prod),!region | true  | env in (dev,prod),!region
          env notin (dev,prod)       | false | env notin (dev,prod)
          tier=                      | true  | tier=
          region                     | false | region
          ''                         | true  | ''
          """)
  void labelsMatchAndAreWrittenAsInKubectl(String text, boolean matches, String written) {
    Selector selector = Selector.parse(text);

    assertThat(selector.matches(Map.of("env", "prod", "tier", ""))).isEqualTo(matches);
    assertThat(selector.display()).isEqualTo(written);
  }

  @Test
  void labelsAreWrittenInTheOrderOfTheirKeys() {
    assertThat(Selector.of(Map.of("c", "3", "a", "", "b", "2")).display()).isEqualTo("a=,b=2,c=3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"env: prod", "env=prod,", "env in dev", "=prod"})
  void whatIsNoSelectorIsRefused(String text) {
    assertThatThrownBy(() -> Selector.parse(text)).hasMessageContaining("not a label selector");
  }
}
