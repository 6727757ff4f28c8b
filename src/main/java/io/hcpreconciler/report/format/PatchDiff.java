package io.hcpreconciler.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows a JSON patch as a YAML diff. Its {@code test} operations tell what was there before. */
final class PatchDiff {
  private PatchDiff() {}

  /** Each line begins with "@@" (a field's path), "+", "-" or a space. */
  static List<String> lines(List<PatchOp> patch) {
    List<PatchOp> changes = new ArrayList<>(patch.stream().filter(op -> !isTest(op)).toList());
    List<String> lines = new ArrayList<>();
    for (PatchOp test : patch.stream().filter(PatchDiff::isTest).toList()) {
      List<PatchOp> inside = changes.stream().filter(op -> isWithin(op, test)).toList();
      if (!inside.isEmpty()) {
        changes.removeAll(inside);
        hunk(test, inside).ifPresentOrElse(lines::addAll, () -> lines.addAll(blind(inside)));
      }
    }
    lines.addAll(blind(changes));
    return lines;
  }

  private static Optional<List<String>> hunk(PatchOp test, List<PatchOp> changes) {
    List<PatchOp> rebased =
        changes.stream()
            .map(
                op ->
                    new PatchOp(
                        op.op(), "/it" + op.path().substring(test.path().length()), op.value()))
            .toList();
    JsonNode after;
    try {
      after = JsonPatch.apply(PatchOp.toJson(rebased), Json.object().set("it", test.value()));
    } catch (JsonPatchException e) {
      return Optional.empty();
    }
    List<String> old = yaml(test.value());
    List<String> lines = new ArrayList<>(List.of(heading(test)));
    int next = 0;
    for (AbstractDelta<String> delta : DiffUtils.diff(old, yaml(after.get("it"))).getDeltas()) {
      lines.addAll(marked(" ", old.subList(next, delta.getSource().getPosition())));
      lines.addAll(marked("-", delta.getSource().getLines()));
      lines.addAll(marked("+", delta.getTarget().getLines()));
      next = delta.getSource().getPosition() + delta.getSource().size();
    }
    lines.addAll(marked(" ", old.subList(next, old.size())));
    return Optional.of(lines);
  }

  /** Changes to fields whose old value the patch does not state. */
  private static List<String> blind(List<PatchOp> changes) {
    List<String> lines = new ArrayList<>();
    for (PatchOp change : changes) {
      lines.add(heading(change));
      if (!change.op().equals("add")) {
        lines.add("- (its present value)");
      }
      lines.addAll(marked("+", yaml(change.value())));
    }
    return lines;
  }

  private static String heading(PatchOp op) {
    String dotted = op.path().replaceAll("/(\\d+)(?=/|$)", "[$1]").replace('/', '.');
    return "@@ "
        + SafeText.oneLine(dotted.replaceFirst("^\\.", "").replace("~1", "/").replace("~0", "~"))
        + " @@";
  }

  private static List<String> yaml(@Nullable JsonNode value) {
    if (value == null) {
      return List.of();
    }
    // Through UTF-8, which replaces the half characters that the YAML writer refuses.
    JsonNode whole = Json.mapper().readTree(value.toString().getBytes(UTF_8));
    return SafeText.printable(YamlWriter.write(whole)).lines().toList();
  }

  private static List<String> marked(String mark, List<String> lines) {
    return lines.stream().map(line -> mark + " " + line).toList();
  }

  private static boolean isTest(PatchOp op) {
    return op.op().equals("test");
  }

  private static boolean isWithin(PatchOp op, PatchOp test) {
    return (op.path() + "/").startsWith(test.path() + "/");
  }
}
