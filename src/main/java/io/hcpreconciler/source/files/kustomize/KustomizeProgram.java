package io.hcpreconciler.source.files.kustomize;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The user's kustomize, or the one inside kubectl or oc. No flag that enables plugins is given. */
public record KustomizeProgram(Path program, String verb, String searchPath) {
  private static final int MAX_SECONDS = 60;
  private static final int MAX_BYTES = 32 << 20;

  /** Relative folders are passed over: they could lead into the repository that is checked. */
  public static Optional<KustomizeProgram> find(String searchPath) {
    return Stream.of("kustomize", "kubectl", "oc")
        .flatMap(
            name ->
                Stream.of(searchPath.split(File.pathSeparator))
                    .map(folder -> new File(folder, name)))
        .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
        .findFirst()
        .map(
            file ->
                new KustomizeProgram(
                    file.toPath(),
                    file.getName().equals("kustomize") ? "build" : "kustomize",
                    searchPath));
  }

  /** As a person would type it. */
  public String command() {
    return program.getFileName() + " " + verb;
  }

  /** As if these files, by real path, held these texts. */
  public byte[] build(Overlay overlay, Map<Path, String> texts) throws IOException {
    if (Stream.concat(overlay.files(), overlay.kustomizations()).noneMatch(texts::containsKey)) {
      return build(overlay);
    }
    // Only its owner can enter it, and a generator's files may be secret.
    Path scratch = Files.createTempDirectory("hcp-reconciler-").toRealPath();
    try {
      return build(overlay.copyTo(scratch, texts));
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }

  /** What the program says of a failure is dropped, because it can quote a Secret. */
  public byte[] build(Overlay overlay) throws IOException {
    if (!overlay.obstacles().isEmpty()) {
      throw new IllegalArgumentException(overlay.top().file() + " must not be built");
    }
    ProcessBuilder builder =
        new ProcessBuilder(program.toString(), verb, overlay.top().folder().toString())
            .redirectError(Redirect.DISCARD);
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(Set.of("HOME"));
    // No credentials, no default flags from a kuberc file, and no protocol for git.
    environment.putAll(
        Map.of(
            "PATH",
            searchPath,
            "KUBECONFIG",
            "/dev/null",
            "KUBERC",
            "off",
            "GIT_ALLOW_PROTOCOL",
            ""));
    Process process = builder.start();
    CompletableFuture<Process> exit = process.onExit().orTimeout(MAX_SECONDS, TimeUnit.SECONDS);
    CompletableFuture<Boolean> late =
        exit.handle((ended, timeout) -> timeout != null && stop(process));
    try (InputStream out = process.getInputStream()) {
      process.getOutputStream().close();
      byte[] built = out.readNBytes(MAX_BYTES + 1);
      if (built.length > MAX_BYTES) {
        throw new IOException("it gave more than 32 MiB, which is the limit");
      }
      if (late.join()) {
        throw new IOException("it took more than 60 s, which is the limit");
      }
      if (process.exitValue() != 0) {
        throw new IOException(
            "it ended with exit code " + process.exitValue() + "; run it to see why");
      }
      return built;
    } finally {
      stop(process);
    }
  }

  private static boolean stop(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
    }
    return true;
  }
}
