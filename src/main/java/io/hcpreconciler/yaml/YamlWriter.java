package io.hcpreconciler.yaml;

import io.hcpreconciler.model.Json;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Writes an object as block YAML that reads back as the same object. */
public final class YamlWriter {
  private YamlWriter() {}

  public static String write(JsonNode json) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setSplitLines(false);
    return new Yaml(options).dump(Json.mapper().treeToValue(json, Object.class));
  }
}
