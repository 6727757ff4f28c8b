package io.hcpreconciler.rules;

import com.google.common.base.Suppliers;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.hcpreconciler.config.Check;
import io.hcpreconciler.support.SafeText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A compiled CEL expression that gives true or false, or a message. */
public final class CelProgram {
  /** The expression has no answer for these variables. */
  public static final class Undecided extends Exception {
    public Undecided(String reason) {
      super(Objects.requireNonNull(reason), null, false, false);
    }
  }

  private static final int MAX_MESSAGE = 1_000;
  private static final Cel OF_CHECKS =
      environment()
          .addVar("object", MapType.create(SimpleType.STRING, SimpleType.DYN))
          .addVar("cluster", MapType.create(SimpleType.STRING, SimpleType.DYN))
          .addVar("now", SimpleType.TIMESTAMP)
          .build();
  private static final Supplier<Cel> OF_SCHEMAS =
      Suppliers.memoize(
          () ->
              environment()
                  .addVar("self", SimpleType.DYN)
                  .addVar("oldSelf", SimpleType.DYN)
                  .build());

  private final CelRuntime.Program program;

  private CelProgram(Cel cel, String text, CelType result)
      throws CelValidationException, CelEvaluationException {
    program =
        cel.createProgram(
            cel.toCompilerBuilder().setResultType(result).build().compile(text).getAst());
  }

  /** A rule of a CustomResourceDefinition, over {@code self} and {@code oldSelf}. */
  public static CelProgram ofSchema(String rule) throws Undecided {
    try {
      return new CelProgram(OF_SCHEMAS.get(), rule, SimpleType.BOOL);
    } catch (CelValidationException | CelEvaluationException e) {
      throw new Undecided("it uses more than standard CEL");
    }
  }

  /** A team's own, over {@code object}, {@code cluster} and {@code now}. */
  public static CelProgram ofCheck(Check.Expression source, CelType result) {
    try {
      return new CelProgram(OF_CHECKS, source.text(), result);
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().get(0);
      int column = issue.getSourceLocation().getColumn();
      String at =
          column < 0
              ? ""
              : " (at %d:%d of the expression)"
                  .formatted(issue.getSourceLocation().getLine(), column + 1);
      throw source.place().refuse("the CEL does not compile: " + issue.getMessage() + at);
    } catch (CelEvaluationException e) {
      throw source.place().refuse("the CEL does not compile: " + e.getMessage());
    }
  }

  public boolean holds(Map<String, Object> variables) throws Undecided {
    if (evaluate(variables) instanceof Boolean answer) {
      return answer;
    }
    throw new Undecided("it gave neither true nor false");
  }

  /** As in Kubernetes, a message is one line that is not blank. */
  public String message(Map<String, Object> variables) throws Undecided {
    if (!(evaluate(variables) instanceof String text)) {
      throw new Undecided("it gave no string");
    } else if (text.strip().lines().count() != 1) {
      throw new Undecided(text.isBlank() ? "it gave an empty string" : "it gave several lines");
    }
    return SafeText.clip(text.strip(), MAX_MESSAGE);
  }

  private Object evaluate(Map<String, Object> variables) throws Undecided {
    CelBudget budget = new CelBudget();
    try {
      Object result = program.trace(variables, budget);
      if (budget.isSpent()) {
        throw new Undecided(CelBudget.SPENT);
      }
      return result;
    } catch (CelEvaluationException e) {
      String cause =
          String.valueOf(e.getMessage()).replaceFirst("^evaluation error( at \\S+)?: ", "");
      throw new Undecided(
          budget.isSpent() ? CelBudget.SPENT : cause.substring(0, Math.min(200, cause.length())));
    }
  }

  /** JSON as CEL sees it. As in Kubernetes, a field that is null is absent. */
  public static Object value(JsonNode json) {
    if (json.isObject()) {
      Map<String, Object> map = new LinkedHashMap<>();
      json.properties().stream()
          .filter(field -> !field.getValue().isNull())
          .forEach(field -> map.put(field.getKey(), value(field.getValue())));
      return map;
    }
    if (json.isArray()) {
      return json.valueStream().map(CelProgram::value).toList();
    }
    if (json.isIntegralNumber() && json.canConvertToLong()) {
      return json.longValue();
    }
    if (json.isNumber()) {
      return json.doubleValue();
    }
    if (json.isBoolean()) {
      return json.booleanValue();
    }
    return json.isNull() ? NullValue.NULL_VALUE : json.asString();
  }

  private static CelBuilder environment() {
    CelOptions options =
        CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .maxExpressionCodePointSize(4_096)
            .maxRegexProgramSize(1_000)
            .comprehensionMaxIterations(100_000)
            .build();
    // Not replace or join: one call of theirs can fill the heap before the budget sees the result.
    var strings =
        CelExtensions.strings(
            Function.CHAR_AT,
            Function.INDEX_OF,
            Function.LAST_INDEX_OF,
            Function.LOWER_ASCII,
            Function.UPPER_ASCII,
            Function.SPLIT,
            Function.SUBSTRING,
            Function.TRIM);
    return CelFactory.plannerCelBuilder()
        .setOptions(options)
        .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
        .addCompilerLibraries(CelExtensions.optional(), strings)
        .addRuntimeLibraries(CelExtensions.optional(), strings);
  }
}
