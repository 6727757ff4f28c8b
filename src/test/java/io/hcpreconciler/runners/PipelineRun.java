package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays Tekton's part for the features that our Pipelines use, one TaskRun at a time. It is strict:
 * a param, workspace or result that is not declared fails the test.
 */
final class PipelineRun {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\((?:params\\.[\\w-]+|workspaces\\.[\\w-]+\\.path)\\)");
  private static final Pattern WHOLE_ARRAY = Pattern.compile("\\$\\((params\\.[\\w-]+)\\[\\*]\\)");
  private static final Pattern RESULT =
      Pattern.compile("\\$\\(tasks\\.([\\w-]+)\\.results\\.([\\w-]+)\\)");

  /** One finished pod. */
  record TaskRun(String task, Result process, Map<String, String> results) {}

  private final ControlPlane plane;
  private final JsonNode spec;
  private final JsonNode pipeline;
  private final Map<String, Path> workspaces = new HashMap<>();
  private final List<TaskRun> taskRuns = new ArrayList<>();

  PipelineRun(ControlPlane plane, JsonNode run) {
    this.plane = plane;
    spec = run.get("spec").deepCopy();
    requireOneClaim(spec.path("workspaces"));
    pipeline =
        spec.has("pipelineSpec")
            ? spec.get("pipelineSpec")
            : installed("Pipeline", spec.at("/pipelineRef/name"));
    spec.path("workspaces")
        .forEach(each -> workspaces.put(each.path("name").asString(), Scratch.folder("workspace")));
  }

  /** Runs a TaskRun's spec as the only task of a Pipeline, with an empty workspace for a report. */
  static TaskRun ofTask(ControlPlane plane, JsonNode taskRun) throws IOException {
    ObjectNode run =
        Manifests.parse(
            """
            spec:
              taskRunTemplate: {serviceAccountName: %s}
              workspaces: [{name: report, emptyDir: {}}]
              pipelineSpec:
                workspaces: [{name: report}, {name: settings, optional: true}]
                tasks:
                - name: only
                  taskRef: %s
                  params: %s
                  workspaces: [{name: report, workspace: report}, {name: settings, workspace: settings}]
            """
                .formatted(
                    taskRun.get("serviceAccountName"),
                    taskRun.get("taskRef"),
                    taskRun.get("params")));
    return new PipelineRun(plane, run).start().get(0);
  }

  /**
   * With its default {@code coschedule: workspaces}, Tekton leaves a run that binds one claim twice
   * Pending, and fails a task that has two.
   */
  private static void requireOneClaim(JsonNode bindings) {
    assertThat(bindings)
        .as("the workspaces that are bound to a claim")
        .filteredOn(each -> each.has("persistentVolumeClaim") || each.has("volumeClaimTemplate"))
        .hasSizeLessThan(2);
  }

  PipelineRun param(String name, String value) {
    spec.withArray("params").addObject().put("name", name).put("value", value);
    return this;
  }

  Path workspace(String name) {
    return workspaces.get(name);
  }

  /** Runs the tasks in the order they are written, up to the first that fails. */
  List<TaskRun> start() throws IOException {
    Map<String, JsonNode> variables = variables(pipeline, spec.path("params"));
    Set<String> passed = new HashSet<>();
    for (JsonNode written : pipeline.path("tasks")) {
      JsonNode task = substitute(written, variables);
      List<String> after = task.path("runAfter").valueStream().map(JsonNode::asString).toList();
      assertThat(passed).as("what %s runs after", task.get("name")).containsAll(after);
      assertThat(after.isEmpty())
          .as("only the first task waits for none")
          .isEqualTo(passed.isEmpty());
      passed.add(task.path("name").asString());
      if (task.path("when").valueStream().allMatch(PipelineRun::holds)) {
        for (ArrayNode params : combinations(task)) {
          TaskRun done = run(task, params);
          taskRuns.add(done);
          if (done.process().exit() != 0) {
            return taskRuns;
          }
        }
      }
    }
    return taskRuns;
  }

  /** The Pipeline's results, without those of tasks that did not run. */
  Map<String, String> results() {
    Map<String, String> results = new HashMap<>();
    for (JsonNode result : pipeline.path("results")) {
      Matcher source = RESULT.matcher(result.path("value").asString());
      assertThat(source.matches()).as("%s names a task's result", result).isTrue();
      PodProcess.named(pipeline.path("tasks"), source.group(1));
      taskRuns.stream()
          .filter(run -> run.task().equals(source.group(1)))
          .map(run -> Objects.requireNonNull(run.results().get(source.group(2)), source.group()))
          .forEach(value -> results.put(result.path("name").asString(), value));
    }
    return results;
  }

  private TaskRun run(JsonNode pipelineTask, ArrayNode params) throws IOException {
    String name = pipelineTask.path("name").asString();
    JsonNode task = installed("Task", pipelineTask.at("/taskRef/name"));
    Map<String, JsonNode> variables = variables(task, params);
    Map<String, Path> mounts = new HashMap<>();
    for (JsonNode declared : task.path("workspaces")) {
      String workspace = declared.path("name").asString();
      String bound =
          PodProcess.named(pipelineTask.path("workspaces"), workspace).path("workspace").asString();
      boolean optional =
          PodProcess.named(pipeline.path("workspaces"), bound).path("optional").asBoolean(false);
      if (workspaces.containsKey(bound)) {
        String path = "/workspace/" + workspace;
        variables.put(
            "workspaces." + workspace + ".path", JsonNodeFactory.instance.stringNode(path));
        mounts.put(path, workspaces.get(bound));
      } else {
        assertThat(optional && declared.path("optional").asBoolean(false))
            .as("%s is optional", workspace)
            .isTrue();
        variables.put("workspaces." + workspace + ".path", JsonNodeFactory.instance.stringNode(""));
      }
    }
    assertThat(task.path("steps")).hasSize(1);
    ObjectNode step = (ObjectNode) substitute(task.at("/steps/0"), variables);
    assertThat(step.has("script")).as("the step has a script").isFalse();
    assertThat(step.path("command")).map(JsonNode::asString).containsExactly("hcp-reconciler");
    step.set("resources", step.remove("computeResources"));

    ObjectNode pod = Manifests.JSON.createObjectNode();
    pod.putObject("spec").set("volumes", task.get("volumes")).putArray("containers").add(step);
    account(name).ifPresent(account -> pod.withObject("/spec").set("serviceAccountName", account));
    pod.withObject("/spec")
        .set("securityContext", spec.at("/taskRunTemplate/podTemplate").get("securityContext"));
    assertThat(PodProcess.admission(plane, pod)).matches(Api.Response::ok);

    Path folder = Scratch.folder("results");
    PodProcess process = new PodProcess(plane, pod).mount("/tekton/results", folder);
    mounts.forEach(process::mount);
    Result ended = process.run();
    Map<String, String> results = new HashMap<>();
    for (JsonNode result : task.path("results")) {
      String file = result.path("name").asString();
      results.put(file, Files.readString(folder.resolve(file)));
    }
    assertThat(results).containsEntry("exit-code", String.valueOf(ended.exit()));
    // All of a step's results must fit in its 4 kB termination message, beside Tekton's own.
    assertThat(results.toString()).hasSizeLessThan(512);
    return new TaskRun(name, ended, results);
  }

  private Optional<JsonNode> account(String task) {
    return Stream.concat(
            spec.path("taskRunSpecs")
                .valueStream()
                .filter(each -> each.path("pipelineTaskName").asString().equals(task)),
            Stream.of(spec.path("taskRunTemplate")))
        .flatMap(each -> Stream.ofNullable(each.get("serviceAccountName")))
        .findFirst();
  }

  private JsonNode installed(String kind, JsonNode name) {
    return plane
        .get(new Kind("tekton.dev/v1", kind), PodProcess.NAMESPACE, name.asString())
        .get("spec");
  }

  private static boolean holds(JsonNode when) {
    return when.path("operator").asString().equals("in")
        == when.path("values").valueStream().anyMatch(when.path("input")::equals);
  }

  private static List<ArrayNode> combinations(JsonNode task) {
    ArrayNode params = (ArrayNode) task.get("params");
    JsonNode axis = task.at("/matrix/params/0");
    if (axis.isMissingNode()) {
      return List.of(params);
    }
    return axis.path("value")
        .valueStream()
        .map(value -> params.deepCopy().add(((ObjectNode) axis.deepCopy()).set("value", value)))
        .toList();
  }

  private static Map<String, JsonNode> variables(JsonNode declaring, JsonNode given) {
    Map<String, JsonNode> variables = new HashMap<>();
    for (JsonNode param : declaring.path("params")) {
      variables.put("params." + param.path("name").asString(), param.get("default"));
    }
    for (JsonNode param : given) {
      String name = param.path("name").asString();
      assertThat(PodProcess.named(declaring.path("params"), name).path("type").asString())
          .as("the type of %s", name)
          .isEqualTo(param.get("value").isArray() ? "array" : "string");
      variables.put("params." + name, param.get("value"));
    }
    return variables;
  }

  /** Replaces variables as plain text, as Tekton does, and spreads an array over a list. */
  private static JsonNode substitute(JsonNode node, Map<String, JsonNode> variables) {
    if (node.isObject()) {
      ObjectNode copy = Manifests.JSON.createObjectNode();
      node.forEachEntry((name, value) -> copy.set(name, substitute(value, variables)));
      return copy;
    } else if (node.isArray()) {
      ArrayNode copy = Manifests.JSON.createArrayNode();
      for (JsonNode item : node) {
        JsonNode replaced = substitute(item, variables);
        copy.addAll(item.isString() && replaced.isArray() ? replaced.values() : List.of(replaced));
      }
      return copy;
    } else if (!node.isString()) {
      return node;
    }
    Function<String, JsonNode> value =
        name -> Objects.requireNonNull(variables.get(name), name + " has no value");
    Matcher array = WHOLE_ARRAY.matcher(node.asString());
    if (array.matches()) {
      return value.apply(array.group(1));
    }
    return JsonNodeFactory.instance.stringNode(
        VARIABLE
            .matcher(node.asString())
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        value.apply(found.group().replaceAll("[$()]", "")).asString())));
  }
}
