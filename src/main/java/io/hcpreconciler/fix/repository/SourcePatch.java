package io.hcpreconciler.fix.repository;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A patch of a live object, as it applies to the object's manifest. A manifest lacks what the
 * server adds, so a tested field may be absent, and only the fields that change are written.
 */
final class SourcePatch {
  /** No server fills these in, and a part that is left out changes the meaning of the rest. */
  private static final List<String> WHOLE =
      List.of("/spec/nodePlacement", "/spec/services", "/spec/autoScaling");

  private static final Pattern OF_THE_SERVER =
      Pattern.compile("/status(/.*)?|/metadata/(uid|generation|resourceVersion)");
  private static final Pattern IN_A_LIST = Pattern.compile(".*/\\d+/.*");
  private static final Pattern LATER_ITEM = Pattern.compile(".*/[1-9]\\d*(/.*)?");

  /** A field that a manifest does not hold as the live object did. */
  record Conflict(String pointer, JsonNode written, JsonNode live) {
    String describe() {
      return "%s is %s there, but was %s in the cluster"
          .formatted(
              pointer.substring(1).replace('/', '.').replace("~1", "/"), show(written), show(live));
    }

    private static String show(JsonNode value) {
      return value.isMissingNode() ? "not set" : SafeText.bounded(value.toString());
    }
  }

  private final List<PatchOp> tests;
  private final List<Difference> changes = new ArrayList<>();

  SourcePatch(List<PatchOp> patch) {
    tests =
        patch.stream()
            .filter(op -> op.op().equals("test") && !OF_THE_SERVER.matcher(op.path()).matches())
            .toList();
    for (PatchOp op : patch) {
      JsonNode before = live(op.path());
      if (op.op().equals("remove")) {
        changes.add(new Difference(op.path(), before, MissingNode.getInstance()));
      } else if (op.op().equals("add") && op.path().matches(".*/(\\d+|-)")) {
        changes.add(new Difference(op.path(), MissingNode.getInstance(), value(op)));
      } else if (!op.op().equals("test")) {
        changes.addAll(Difference.between(op.path(), before, value(op)));
      }
    }
  }

  List<Difference> changes() {
    return changes;
  }

  boolean onlyRemoves() {
    return changes.stream().allMatch(change -> change.after().isMissingNode());
  }

  /** Whether it relies on a node's name, which no other cluster's manifest would hold. */
  boolean testsANode() {
    return live("/spec/nodePlacement/nodeSelector").toString().contains(Node.HOSTNAME);
  }

  boolean isDoneIn(JsonNode object) {
    // A test inside a list says which item is meant.
    return changes.stream().allMatch(change -> isDone(change, object))
        && tests.stream()
            .filter(test -> IN_A_LIST.matcher(test.path()).matches() && !isChanged(test.path()))
            .allMatch(test -> conflict(test, object).isEmpty());
  }

  Optional<Conflict> conflictIn(JsonNode object) {
    return Stream.concat(
            tests.stream().map(test -> conflict(test, object)),
            changes.stream().map(change -> conflict(change, object)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static boolean isDone(Difference change, JsonNode object) {
    JsonNode parent = object.at(change.parent());
    if (parent.isArray() && change.after().isMissingNode() && !change.before().isMissingNode()) {
      return parent.valueStream().noneMatch(item -> isSameItem(item, change.before()));
    } else if (parent.isArray()
        && change.before().isMissingNode()
        && !change.after().isMissingNode()) {
      return parent.valueStream().anyMatch(change.after()::equals);
    }
    return written(object, change.pointer()).equals(change.after());
  }

  private static Optional<Conflict> conflict(PatchOp test, JsonNode object) {
    return Difference.between(test.path(), value(test), written(object, test.path())).stream()
        .filter(each -> !each.before().toString().contains(SafeText.HIDDEN))
        .filter(each -> !(each.after().isNull() && each.before().isMissingNode()))
        .filter(each -> !written(object, each.pointer()).isMissingNode() || isWhole(each.pointer()))
        .map(each -> new Conflict(each.pointer(), each.after(), each.before()))
        .findFirst();
  }

  /** What a patch relies on without a test: that the field which it adds is not set. */
  private static Optional<Conflict> conflict(Difference change, JsonNode object) {
    JsonNode none = MissingNode.getInstance();
    JsonNode parent = written(object, change.parent());
    if (change.after().isMissingNode() || isDone(change, object)) {
      return Optional.empty();
    } else if (parent.isArray() && change.before().isMissingNode()) {
      return parent
          .valueStream()
          .filter(item -> isSameItem(item, change.after()))
          .findFirst()
          .map(item -> new Conflict(change.parent(), item, none));
    } else if (change.pointer().equals("/spec/replicas") && Json.has(object, "/spec/autoScaling")) {
      return Optional.of(new Conflict("/spec/autoScaling", object.at("/spec/autoScaling"), none));
    }
    JsonNode written = written(object, change.pointer());
    boolean lacksEarlierItems =
        parent.isMissingNode() && LATER_ITEM.matcher(change.pointer()).matches();
    return lacksEarlierItems || (change.before().isMissingNode() && !written.isMissingNode())
        ? Optional.of(new Conflict(change.pointer(), written, change.before()))
        : Optional.empty();
  }

  /** An item's first field, such as its service or key, tells which it is. */
  private static boolean isSameItem(JsonNode item, JsonNode other) {
    return item.equals(other)
        || other
            .propertyStream()
            .limit(1)
            .anyMatch(first -> first.getValue().equals(item.get(first.getKey())));
  }

  private static boolean isWhole(String pointer) {
    return WHOLE.stream().anyMatch(field -> Difference.isWithin(pointer, field));
  }

  private boolean isChanged(String pointer) {
    return changes.stream()
        .map(Difference::pointer)
        .anyMatch(at -> Difference.isWithin(at, pointer) || Difference.isWithin(pointer, at));
  }

  /** What the live object held, as far as a test says. */
  private JsonNode live(String pointer) {
    return tests.stream()
        .filter(test -> Difference.isWithin(pointer, test.path()))
        .map(test -> value(test).at(pointer.substring(test.path().length())))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  /** The server drops a null. */
  private static JsonNode written(JsonNode object, String pointer) {
    return Json.has(object, pointer) ? object.at(pointer) : MissingNode.getInstance();
  }

  private static JsonNode value(PatchOp op) {
    return op.value() == null || op.value().isNull() ? MissingNode.getInstance() : op.value();
  }
}
