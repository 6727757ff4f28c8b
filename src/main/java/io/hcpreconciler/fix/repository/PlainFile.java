package io.hcpreconciler.fix.repository;

import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * A file that is applied as it is written.
 *
 * @param file its real path
 * @param users the names of all the links and overlays that lead to it
 */
record PlainFile(Place place, Path file, String name, Set<String> users, boolean isInPaths)
    implements Deployable {
  @Override
  public List<JsonNode> documents(Drafts drafts) throws IOException {
    return YamlReader.documents(drafts.text(file)).stream().map(Document::json).toList();
  }

  @Override
  public Location locate(int document, JsonNode json, String pointer) {
    try {
      Document read = YamlReader.documents(new Drafts().text(file)).get(document);
      return new Origin(new Location(name, read.line()), read.fieldLines()).locate(pointer);
    } catch (IOException e) {
      return new Location(name, 1);
    }
  }

  @Override
  public void change(Drafts drafts, int document, JsonNode wanted) throws IOException {
    if (users.size() > 1) {
      throw new Uneditable(Words.list(users) + " share it, so an edit would change each of them");
    } else if (!isInPaths) {
      throw new Uneditable("it is outside the paths given, where others may use it too");
    }
    drafts.edit(
        file,
        name,
        documents ->
            Difference.between("", documents.get(document), wanted)
                .forEach(change -> change.makeIn(documents.get(document))));
  }
}
