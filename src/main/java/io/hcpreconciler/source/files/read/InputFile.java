package io.hcpreconciler.source.files.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One file to read, on disk or in an archive.
 *
 * @param path absolute, with slashes, so that nothing depends on the working directory
 * @param name as the user would open it
 * @param named whether the user named this very file, rather than a folder around it
 */
public record InputFile(String path, String name, boolean named) {
  static final InputFile STDIN = new InputFile("/<stdin>", "<stdin>", true);

  /** The folder above a path; "" above the top. */
  public static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  public static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The path itself and every folder above it, nearest first, ending in "". */
  public static List<String> upwards(String path) {
    List<String> folders = new ArrayList<>(List.of(path));
    for (String at = path; !at.isEmpty(); at = parent(at)) {
      folders.add(parent(at));
    }
    return folders;
  }

  public String folder() {
    return parent(path);
  }

  /** A kustomization's paths start at its folder, even if the file itself is a link. */
  public Path realPath() {
    Path file = Path.of(name).toAbsolutePath();
    try {
      return OverlayBuilds.isKustomization(this)
          ? Objects.requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName())
          : file.toRealPath();
    } catch (IOException gone) {
      return file;
    }
  }

  InputFile child(String relative) {
    String above = name.endsWith("/") ? name : name + "/";
    return new InputFile(
        path + "/" + relative, (above.equals("./") ? "" : above) + relative, false);
  }

  /** The top folder inside this archive. */
  InputFile inside() {
    return new InputFile(path + "!", name + "!", false);
  }
}
