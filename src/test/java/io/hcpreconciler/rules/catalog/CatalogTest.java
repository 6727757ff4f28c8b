package io.hcpreconciler.rules.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Configs;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
  private static final List<RuleDeclaration> RULES =
      Catalog.builtIn().stream().map(Rule::declaration).toList();

  @Test
  void everyInputIsDeclaredByARule() {
    assertThat(TestCluster.RULES.inputs()).containsExactlyInAnyOrderElementsOf(Input.planned());
  }

  @Test
  void everySymptomIsARule() {
    assertThat(RULES.stream().flatMap(rule -> rule.symptoms().keySet().stream()))
        .isNotEmpty()
        .isSubsetOf(RULES.stream().map(RuleDeclaration::id).toList());
  }

  @Test
  void aNarrowedRunReadsOnlyWhereItsRulesAndTheirCausesLook() {
    assertThat(places("recovery/pod-stuck"))
        .contains(Input.Place.CONTROL_PLANE)
        .doesNotContain(Input.Place.CLUSTER);
    assertThat(places("topology/networks-overlap")).containsOnly(Input.Place.SPEC);
  }

  @Test
  void controlPlanesAreSkippedOnlyWhileEveryRuleThatReadsThemHasOptedIn(@TempDir Path folder) {
    Function<String, Boolean> withCheckOf =
        kind ->
            Catalog.rulebook(
                    Configs.load(
                            folder,
                            "checks: [{name: a, kind: "
                                + kind
                                + ", message: m, expression: 'true'}]")
                        .policy())
                .allowsShortcuts();

    assertThat(withCheckOf.apply("NodePool")).isTrue();
    assertThat(withCheckOf.apply("Deployment")).isFalse();
  }

  private static List<Input.Place> places(String rule) {
    return TestCluster.RULES.only(List.of(rule)).inputs().stream().map(Input::place).toList();
  }
}
