package io.hcpreconciler.rules.custom;

import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import io.hcpreconciler.config.Check;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.CelProgram;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of a team's checks, as a rule. */
public final class CustomRule implements Rule {
  private final Check check;
  private final RuleDeclaration rule;
  private final @Nullable CelProgram when;
  private final CelProgram expression;
  private final @Nullable CelProgram message;

  /** Throws {@link BadInput} if the check's CEL does not compile. */
  public CustomRule(Check check) {
    this.check = check;
    List<ClusterId.Type> types =
        Stream.of(ClusterId.Type.values()).filter(check.input().place()::isPartOf).toList();
    this.rule =
        new RuleDeclaration(new RuleInfo(check.id(), check.message(), types)).needs(check.input());
    this.when = check.when() == null ? null : compile(check.when(), SimpleType.BOOL);
    this.expression = compile(check.expression(), SimpleType.BOOL);
    this.message =
        check.messageExpression() == null
            ? null
            : compile(check.messageExpression(), SimpleType.STRING);
  }

  @Override
  public RuleDeclaration declaration() {
    return rule;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    // A key in quotes may mean something else, so it is a doubt and no reason to refuse the file.
    Optional<String> unseen =
        Stream.concat(Stream.ofNullable(check.when()), Stream.of(check.expression()))
            .flatMap(source -> UnseenFields.keyIn(source.text(), check.input().kind()).stream())
            .findFirst();
    if (unseen.isPresent()) {
      return Stream.of(new Verdict.Unsure(cannotSee(unseen.get())));
    }
    Map<String, Object> about = describe(cluster);
    List<Verdict> verdicts = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    for (Resource resource : cluster.all(check.input())) {
      Map<String, Object> variables =
          Map.of(
              "object", CelProgram.value(resource.json()), "cluster", about, "now", cluster.now());
      try {
        if ((when == null || when.holds(variables)) && !expression.holds(variables)) {
          verdicts.add(problem(resource, variables));
        }
      } catch (CelProgram.Undecided e) {
        failures.add(resource.ref().display() + ": " + e.getMessage());
      }
    }
    if (!failures.isEmpty()) {
      String others = failures.size() == 1 ? "" : " (and on " + (failures.size() - 1) + " more)";
      verdicts.add(new Verdict.Unsure("the check failed on " + failures.get(0) + others));
    }
    return verdicts.stream();
  }

  private Problem problem(Resource resource, Map<String, Object> variables) {
    String text = check.message();
    List<String> notes = new ArrayList<>();
    try {
      text = message(variables);
    } catch (CelProgram.Undecided e) {
      notes.add("Its messageExpression failed: " + e.getMessage());
    }
    return Problem.of(rule, check.severity(), resource, text)
        .evidence(
            "Not true of "
                + resource.ref().display()
                + ": "
                + check.expression().text().strip().replaceAll("\\s*\\n\\s*", " "))
        .evidence(notes)
        .otherwise(check.fix());
  }

  private String message(Map<String, Object> variables) throws CelProgram.Undecided {
    Check.Expression source = check.messageExpression();
    if (source == null || message == null) {
      return check.message();
    }
    Optional<String> unseen = UnseenFields.keyIn(source.text(), check.input().kind());
    if (unseen.isPresent()) {
      throw new CelProgram.Undecided(cannotSee(unseen.get()));
    }
    return message.message(variables);
  }

  private CelProgram compile(Check.Expression source, CelType result) {
    Optional<String> unseen = UnseenFields.selectedIn(source.text(), check.input().kind());
    if (unseen.isPresent()) {
      throw source.place().refuse(cannotSee(unseen.get()));
    }
    return CelProgram.ofCheck(source, result);
  }

  private static String cannotSee(String field) {
    return "checks cannot see '" + field + "', which is dropped when objects are read";
  }

  private static Map<String, Object> describe(Cluster cluster) {
    Optional<HostedCluster> hosted = cluster.hostedCluster();
    return Map.of(
        "id", cluster.id().name(),
        "type", cluster.id().type().kebab(),
        "labels", hosted.map(h -> h.resource().labels()).orElse(Map.of()));
  }
}
