package io.hcpreconciler.io.yaml;

import io.hcpreconciler.support.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import tools.jackson.databind.JsonNode;

/** Writes an object as block YAML that reads back as the same object. */
public final class YamlWriter {
  /** Line breaks to YAML 1.1, which only an escape keeps as they are. */
  private static final Pattern ODD_BREAK =
      Pattern.compile("[\\r\\x{85}\\x{2028}\\x{2029}\\x{FEFF}]");

  private YamlWriter() {}

  public static String write(JsonNode json) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setSplitLines(false);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    return new Yaml(new Quoting(options), options)
        .dump(Json.mapper().treeToValue(json, Object.class));
  }

  /** SnakeYAML leaves y, n and 0o7 bare, which Kubernetes would not read as text. */
  private static final class Quoting extends Representer {
    Quoting(DumperOptions options) {
      super(options);
    }

    @Override
    protected Node representScalar(Tag tag, String value, @Nullable ScalarStyle style) {
      if (ODD_BREAK.matcher(value).find()) {
        return super.representScalar(tag, value, ScalarStyle.DOUBLE_QUOTED);
      }
      boolean misread = tag.equals(Tag.STR) && !Scalars.resolve(value).isString();
      return super.representScalar(tag, value, misread ? ScalarStyle.SINGLE_QUOTED : style);
    }
  }
}
