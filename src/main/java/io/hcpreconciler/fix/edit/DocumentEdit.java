package io.hcpreconciler.fix.edit;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Walks a document's spans beside its old and its wanted value, and touches only what differs. How
 * a patch states a change therefore has no bearing on the size of the edit.
 */
final class DocumentEdit {
  private final Draft draft;
  private final Layout layout;

  /** What each anchor stands for once the edit is made. One that is removed has no entry. */
  private final Map<String, JsonNode> anchors = new HashMap<>();

  private DocumentEdit(Draft draft, Layout layout) {
    this.draft = draft;
    this.layout = layout;
  }

  static void edit(Draft draft, Style style, Span root, JsonNode old, JsonNode wanted) {
    new DocumentEdit(draft, new Layout(draft, style))
        .visit(new Span.Member(root.start(), root.start(), "", root), old, wanted);
  }

  private void visit(Span.Member member, JsonNode old, JsonNode wanted) {
    Span span = member.value();
    if (span.shape() == Span.Shape.ALIAS) {
      alias(member, old, wanted);
      return;
    }
    boolean editable = !span.members().isEmpty() && !wanted.isEmpty();
    if (editable && span.isMap() && wanted.isObject()) {
      map(span, old, wanted);
    } else if (editable
        && span.isList()
        && wanted.isArray()
        && old.size() == span.members().size()) {
      list(span, old, wanted);
    } else if (!old.equals(wanted)) {
      layout.rewrite(member, wanted);
    }
    if (span.anchor() != null) {
      anchors.put(span.anchor(), wanted);
    }
  }

  /** An alias that must differ from its anchor is written out; one that must not change is not. */
  private void alias(Span.Member member, JsonNode old, JsonNode wanted) {
    if (!wanted.equals(anchors.get(member.value().anchor()))) {
      if (old.equals(wanted)) {
        throw shared(member.value());
      }
      layout.rewrite(member, wanted);
    }
  }

  private void map(Span span, JsonNode old, JsonNode wanted) {
    List<Span.Member> members = span.members();
    Set<String> own = members.stream().map(Span.Member::key).collect(Collectors.toSet());
    List<String> added =
        new ArrayList<>(wanted.propertyNames().stream().filter(key -> !old.has(key)).toList());
    List<Span.Member> merges = new ArrayList<>();
    int gap = 0;
    for (int i = 0; i < members.size(); i++) {
      Span.Member member = members.get(i);
      JsonNode before = old.path(member.key());
      Optional<String> key =
          member.isMerge() || wanted.has(member.key())
              ? Optional.of(member.key())
              : added.stream().filter(other -> isMove(before, wanted.path(other))).findFirst();
      if (key.isPresent()) {
        layout.splice(span, gap, i, List.of());
        gap = i + 1;
        if (added.remove(key.get())) {
          layout.rename(member, key.get());
        }
        if (member.isMerge()) {
          merges.add(member);
        } else {
          visit(member, before, wanted.path(key.get()));
        }
      }
    }
    for (Span.Member merge : merges) {
      added.addAll(overrides(merge, own, old, wanted));
    }
    layout.splice(
        span,
        gap,
        members.size(),
        added.stream().map(key -> new Style.Addition(key, wanted.path(key))).toList());
  }

  /** Renaming a key, such as loadBalancer to route, keeps the lines under it as they are. */
  private static boolean isMove(JsonNode from, JsonNode to) {
    return from.propertyStream().anyMatch(field -> field.getValue().equals(to.get(field.getKey())));
  }

  /** The keys that came from {@code <<}, and now need a value of their own. */
  private List<String> overrides(
      Span.Member merge, Set<String> own, JsonNode old, JsonNode wanted) {
    Span value = merge.value();
    List<Span> sources =
        value.isList() ? value.members().stream().map(Span.Member::value).toList() : List.of(value);
    Map<String, JsonNode> inherited = new HashMap<>();
    for (Span source : sources) {
      JsonNode anchored = source.shape() == Span.Shape.ALIAS ? anchors.get(source.anchor()) : null;
      if (anchored != null) {
        anchored
            .properties()
            .forEach(field -> inherited.putIfAbsent(field.getKey(), field.getValue()));
      }
    }
    List<String> overrides = new ArrayList<>();
    boolean inline = sources.stream().anyMatch(Span::isMap);
    for (String key : old.propertyNames()) {
      if (!wanted.has(key) && (inherited.containsKey(key) || !own.contains(key))) {
        throw new Uneditable(
            "line %d merges in '%s', which must go; write the merge out by hand"
                .formatted(draft.line(merge.start()), key));
      }
      if (!own.contains(key) && !wanted.path(key).equals(inherited.get(key))) {
        if (!old.path(key).equals(wanted.path(key))) {
          overrides.add(key);
        } else if (!inline) {
          throw shared(sources.get(0));
        }
      }
    }
    return overrides;
  }

  private void list(Span span, JsonNode old, JsonNode wanted) {
    List<JsonNode> before = old.valueStream().toList();
    List<JsonNode> after = wanted.valueStream().toList();
    List<AbstractDelta<JsonNode>> deltas =
        before.size() == after.size()
            ? List.of()
            : DiffUtils.diff(before, after, DocumentEdit::isSameItem).getDeltas();
    int at = 0;
    int shift = 0;
    for (AbstractDelta<JsonNode> delta : deltas) {
      for (; at < delta.getSource().getPosition(); at++) {
        visit(span.members().get(at), before.get(at), after.get(at + shift));
      }
      List<JsonNode> items = delta.getTarget().getLines();
      layout.splice(
          span,
          at,
          at + delta.getSource().size(),
          items.stream().map(item -> new Style.Addition(null, item)).toList());
      at += delta.getSource().size();
      shift += items.size() - delta.getSource().size();
    }
    for (; at < before.size(); at++) {
      visit(span.members().get(at), before.get(at), after.get(at + shift));
    }
  }

  /** An item's first field, such as its name, tells which it is. */
  private static boolean isSameItem(JsonNode a, JsonNode b) {
    return a.equals(b)
        || (a.isObject()
            && !a.isEmpty()
            && a.propertyStream().findFirst().equals(b.propertyStream().findFirst()));
  }

  private Uneditable shared(Span alias) {
    return new Uneditable(
        "the edit is inside the anchor &%s, and would also change line %d, which uses it; write that alias out by hand"
            .formatted(alias.anchor(), draft.line(alias.start())));
  }
}
