package io.hcpreconciler.faults;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.hcpreconciler.evidence.Observation;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.LogLine;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.support.Globs;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.KebabCase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A way to fail that is known by its words. Each selector that is given must hold.
 *
 * @param conditions as "Type=Status" or "Type=Status:Reason"
 * @param where fields of the object, by JSON pointer
 * @param pattern RE2, found in "reason: text"; the cause may quote its named groups
 * @param detail part of fingerprints, so never change it
 * @param about the control plane workload that is at fault, where others tell of it
 * @param restarts the control plane workloads whose restart helps, where others tell of it
 * @param unlessWorking a component that, seen working, shows the words to be stale
 */
public record Fault(
    String id,
    List<Observation.Source> sources,
    List<String> components,
    List<String> containers,
    List<String> conditions,
    List<String> reasons,
    Map<String, String> where,
    String pattern,
    String detail,
    String cause,
    String summary,
    List<String> advice,
    Optional<Boolean> restartHelps,
    String about,
    List<String> restarts,
    String unlessWorking,
    List<Trait> traits,
    String runbook,
    String upstream,
    List<String> examples,
    List<String> counterExamples) {

  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  /** Something that holds for some faults. See docs/extending.md. */
  public enum Trait implements KebabCase {
    GENERAL,
    QUOTED,
    DEFINITE,
    FATAL,
    WARNING,
    HARMLESS,
    SECONDARY,
    COMMON,
    REGISTRY,
    CLOUD,
    ENDS_NODE,
    NEEDS_QUORUM,
    NEEDS_WORKERS,
    SUMS_UP_OPERATORS,
    BEFORE_ROUTERS,
    WRONG_BACKENDS
  }

  public Optional<Match> match(Observation seen) {
    if (!(sources.isEmpty() || sources.contains(seen.source()))
        // Without a pattern it is about a container that fails, and any that runs has a log.
        || (pattern.isEmpty() && seen.source() == Observation.Source.LOG)
        || !selects(conditions, seen.part(), seen.part() + ":" + seen.reason())
        || !selects(reasons, seen.reason())
        || !selects(containers, seen.part())
        || !(components.isEmpty() || selects(components, new Pod(seen.object()).component()))
        || !where.keySet().stream()
            .allMatch(at -> selects(List.of(where.get(at)), Json.text(seen.object().json(), at)))) {
      return Optional.empty();
    }
    Matcher found = COMPILED.computeIfAbsent(pattern, Pattern::compile).matcher(seen.line());
    if (!found.find()) {
      return Optional.empty();
    }
    Map<String, String> values =
        new HashMap<>(Map.of("image", seen.container().map(Container::image).orElse("")));
    found
        .pattern()
        .namedGroups()
        .keySet()
        .forEach(name -> values.put(name, Objects.requireNonNullElse(found.group(name), "")));
    return Optional.of(new Match(this, seen, values, found.end() - found.start()));
  }

  /** Whether an example shows it, wherever its selectors look. */
  public boolean matches(String example) {
    Pattern compiled = COMPILED.computeIfAbsent(pattern, Pattern::compile);
    return compiled.matcher(example).find() || compiled.matcher(LogLine.unquote(example)).find();
  }

  private static boolean selects(List<String> globs, String... texts) {
    return globs.isEmpty() || new Globs(globs).match(texts);
  }
}
