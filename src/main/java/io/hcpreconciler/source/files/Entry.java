package io.hcpreconciler.source.files;

import java.util.ArrayList;
import java.util.List;

/**
 * One file to read, on disk or in an archive.
 *
 * @param path absolute, with slashes, so that nothing depends on the working directory
 * @param name as the user would open it
 * @param named whether the user named this very file, rather than a folder around it
 */
record Entry(String path, String name, boolean named) {
  static final Entry STDIN = new Entry("/<stdin>", "<stdin>", true);

  /** The folder above a path; "" above the top. */
  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The path itself and every folder above it, nearest first, ending in "". */
  static List<String> upwards(String path) {
    List<String> folders = new ArrayList<>(List.of(path));
    for (String at = path; !at.isEmpty(); at = parent(at)) {
      folders.add(parent(at));
    }
    return folders;
  }

  String folder() {
    return parent(path);
  }

  Entry child(String relative) {
    String above = name.endsWith("/") ? name : name + "/";
    return new Entry(path + "/" + relative, (above.equals("./") ? "" : above) + relative, false);
  }

  /** The top folder inside this archive. */
  Entry inside() {
    return new Entry(path + "!", name + "!", false);
  }
}
