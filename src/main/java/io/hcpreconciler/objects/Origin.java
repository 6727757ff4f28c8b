package io.hcpreconciler.objects;

import io.hcpreconciler.support.Location;
import java.util.Map;

/**
 * Where in a file an object was read.
 *
 * @param fieldLines the lines of fields by JSON pointer; need not be complete
 */
public record Origin(Location start, Map<String, Integer> fieldLines) {
  /** The line of the field, or of the nearest field around it whose line is known. */
  public Location locate(String pointer) {
    for (String at = pointer;
        !at.isEmpty();
        at = at.substring(0, Math.max(0, at.lastIndexOf('/')))) {
      Integer line = fieldLines.get(at);
      if (line != null) {
        return new Location(start.file(), line);
      }
    }
    return start;
  }
}
