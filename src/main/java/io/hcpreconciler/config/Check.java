package io.hcpreconciler.config;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A team's own rule: a CEL expression that must be true of each object of one input.
 *
 * @param id {@code custom/<name>}
 * @param when limits the check to the objects of which it is true
 * @param messageExpression gives a finding's message; where it cannot, {@code message} does
 * @param fix what a person should do about a finding
 */
public record Check(
    String id,
    Input input,
    @Nullable Expression when,
    Expression expression,
    Severity severity,
    String message,
    @Nullable Expression messageExpression,
    String fix) {

  /** CEL source, not yet compiled. */
  public record Expression(String text, ConfigPlace place) {}

  /** The inputs that hold every object of their kind and place, so that a pass means something. */
  private static final List<Input> TARGETS =
      Stream.of(Kind.values())
          .filter(kind -> kind != Kind.CONNECTION)
          .flatMap(
              kind ->
                  Input.of(kind).stream()
                      .filter(input -> input.isWhole() && input.place() != Input.Place.MANAGEMENT)
                      .limit(1))
          .toList();

  static Check read(ConfigValue entry) {
    entry.requireKeys(
        "name", "kind", "when", "expression", "severity", "message", "messageExpression", "fix");
    ConfigValue name = entry.required("name");
    String id = "custom/" + name.text().replaceFirst("^custom/", "");
    if (!id.matches("custom/[a-z0-9][a-z0-9-]{0,62}")) {
      throw name.refuse("use up to 63 lower-case letters, digits and dashes");
    }
    Expression expression = expression(entry.required("expression"));
    return new Check(
        id,
        target(entry.required("kind")),
        entry.optional("when").map(Check::expression).orElse(null),
        expression,
        entry.optional("severity").map(ConfigValue::severity).orElse(Severity.WARNING),
        entry.required("message").text(),
        entry.optional("messageExpression").map(Check::expression).orElse(null),
        entry.optional("fix").map(ConfigValue::text).orElse("Change it so that the check holds"));
  }

  /** YAML reads a bare true as a boolean, and it is good CEL too. */
  private static Expression expression(ConfigValue entry) {
    return new Expression(entry.scalar(), entry.place());
  }

  private static Input target(ConfigValue kind) {
    String wanted = kind.text();
    return TARGETS.stream()
        .filter(input -> input.kind().kind().equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                kind.refuse(
                    "a check cannot see objects of kind '%s'; it can see %s"
                        .formatted(
                            wanted,
                            TARGETS.stream()
                                .map(input -> input.kind().kind())
                                .collect(Collectors.joining(", ")))));
  }
}
