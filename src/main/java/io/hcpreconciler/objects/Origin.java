package io.hcpreconciler.objects;

import io.hcpreconciler.support.Location;
import java.util.Map;
import java.util.Set;

/**
 * Where in a file an object was read.
 *
 * @param fieldLines the lines of fields by JSON pointer; need not be complete
 * @param fieldFiles the files of those fields, where an overlay put the object together
 * @param sharedFiles the files that several overlays use
 */
public record Origin(
    Location start,
    Map<String, Integer> fieldLines,
    Map<String, String> fieldFiles,
    Set<String> sharedFiles) {
  public Origin(Location start, Map<String, Integer> fieldLines) {
    this(start, fieldLines, Map.of(), Set.of());
  }

  /** The line of the field, or of the nearest field around it whose line is known. */
  public Location locate(String pointer) {
    for (String at = pointer;
        !at.isEmpty();
        at = at.substring(0, Math.max(0, at.lastIndexOf('/')))) {
      Integer line = fieldLines.get(at);
      if (line != null) {
        return new Location(fieldFiles.getOrDefault(at, start.file()), line);
      }
    }
    return start;
  }
}
