package io.hcpreconciler.config;

import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.Faults;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Reads a team's known faults, and runs their examples. Each complaint names its file and line. */
public final class FaultFiles {
  private static final List<String> SOURCES = List.of("log", "termination", "event", "condition");
  private static final List<String> LISTS =
      List.of(
          "components",
          "containers",
          "sources",
          "restarts",
          "advice",
          "examples",
          "counterExamples");
  private static final Pattern QUOTED_GROUP = Pattern.compile("\\$\\{([^}]*)}");

  /** Counted repeats multiply, and RE2/J builds each copy. */
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?}");

  private static final int MOST_COPIES = 100_000;

  private FaultFiles() {}

  /** Each path is a file, or a folder of YAML files. Throws {@link BadInput}. */
  public static List<Fault> load(List<Path> paths) {
    Map<String, Fault> faults = new LinkedHashMap<>();
    for (Path file : paths.stream().flatMap(FaultFiles::files).distinct().toList()) {
      for (ConfigValue root : ConfigFile.documents(file, "a file of faults")) {
        root.requireKeys("apiVersion", "faults");
        for (ConfigValue entry : root.required("faults").items()) {
          Fault fault = read(entry);
          if (faults.put(fault.id(), fault) != null) {
            throw entry.required("id").refuse("an earlier fault is also " + fault.id());
          }
        }
      }
    }
    return List.copyOf(faults.values());
  }

  /** A mounted ConfigMap has each file a second time, in a folder whose name begins with dots. */
  private static Stream<Path> files(Path path) {
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          all.filter(each -> !("/" + path.relativize(each)).contains("/."))
              .filter(
                  each ->
                      Files.isRegularFile(each)
                          && each.toString().matches("(?is).*\\.(ya?ml|json)"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new BadInput(path + ": this folder holds no .yaml file of faults");
      }
      return files.stream();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInput(path + ": cannot read the faults: " + Failures.describe(e), e);
    }
  }

  private static Fault read(ConfigValue entry) {
    entry.requireKeys(
        "id components containers sources pattern cause summary advice restartHelps restarts runbook upstream examples counterExamples"
            .split(" "));
    ObjectNode json = Json.object();
    entry.required("id");
    entry.required("cause");
    entry.fields().forEach((key, value) -> copy(key, value, json));
    if (!Json.text(json, "/id").matches("[a-z0-9][a-z0-9.-]{0,62}")) {
      throw entry.required("id").refuse("expected lower-case letters, digits and hyphens");
    } else if (json.path("advice").isEmpty()) {
      throw entry.refuse("advice is required: say what cures it");
    } else if (!json.has("pattern") && json.path("containers").isEmpty()) {
      throw entry.refuse("this would match everything; give a pattern, or containers");
    } else if (json.has("pattern") && json.path("examples").isEmpty()) {
      throw entry.refuse("examples is required: give a line that the pattern must match");
    }
    Set<String> groups = entry.optional("pattern").map(FaultFiles::groups).orElse(Set.of());
    for (String key : List.of("cause", "summary", "advice")) {
      for (ConfigValue text : values(entry, key)) {
        QUOTED_GROUP
            .matcher(text.text())
            .results()
            .filter(name -> !groups.contains(name.group(1)) && !name.group(1).equals("image"))
            .forEach(
                name -> {
                  throw text.refuse("the pattern has no group (?P<" + name.group(1) + ">...)");
                });
      }
    }
    Fault fault = Faults.from(Json.array().add(json)).get(0);
    for (ConfigValue example : values(entry, "examples")) {
      if (!fault.matches(example.text())) {
        throw example.refuse("the pattern of " + fault.id() + " does not match this example");
      }
    }
    for (ConfigValue example : values(entry, "counterExamples")) {
      if (fault.matches(example.text())) {
        throw example.refuse("the pattern of " + fault.id() + " matches this counter-example");
      }
    }
    return fault;
  }

  private static void copy(String key, ConfigValue value, ObjectNode json) {
    if (LISTS.contains(key)) {
      for (ConfigValue item : values(value)) {
        if (key.equals("sources") && !SOURCES.contains(item.text())) {
          throw item.refuse(
              "expected " + String.join(", ", SOURCES) + ", not '" + item.text() + "'");
        }
        json.withArrayProperty(key).add(item.text());
      }
    } else if (!key.equals("restartHelps")) {
      json.put(key, value.text());
    } else if (value.json().isBoolean()) {
      json.set(key, value.json());
    } else {
      throw value.refuse("expected true or false, not '" + value.scalar() + "'");
    }
  }

  private static Set<String> groups(ConfigValue pattern) {
    if (REPEAT
                .matcher(pattern.text())
                .results()
                .mapToDouble(count -> Math.max(1, Integer.parseInt(count.group(1))))
                .boxed()
                .sorted(Comparator.reverseOrder())
                .limit(3)
                .reduce(1.0, (a, b) -> a * b)
            > MOST_COPIES
        && pattern.text().contains("){")) {
      throw pattern.refuse("its counted repeats are too large; use * or + instead");
    }
    try {
      com.google.re2j.Pattern compiled = com.google.re2j.Pattern.compile(pattern.text());
      if (compiled.matcher("").find()) {
        throw pattern.refuse("this would match everything, since it matches an empty line");
      }
      return compiled.namedGroups().keySet();
    } catch (com.google.re2j.PatternSyntaxException e) {
      throw pattern.refuse("not a pattern in RE2's syntax: " + e.getDescription());
    }
  }

  private static List<ConfigValue> values(ConfigValue entry, String key) {
    return entry.optional(key).map(FaultFiles::values).orElse(List.of());
  }

  /** A single value stands for a list of one. */
  private static List<ConfigValue> values(ConfigValue value) {
    return value.json().isString() ? List.of(value) : value.items();
  }
}
