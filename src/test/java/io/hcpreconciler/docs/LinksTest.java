package io.hcpreconciler.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  @Test
  void everyRelativeLinkLeadsToAFileAndToItsHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (String link : found(RELATIVE_LINK, page)) {
        Path target = target(page, link);
        String anchor = link.replaceFirst("[^#]*#?", "");
        if (!Files.exists(target) || !(anchor.isEmpty() || anchors(target).contains(anchor))) {
          broken.add(page + ": " + link);
        }
      }
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void everyPageOfTheManualIsInATableOfContents() throws IOException {
    Set<Path> listed = new HashSet<>();
    for (String name :
        List.of("README.md", "docs/reference/README.md", "docs/reference/rules.md")) {
      Path contents = Path.of(name);
      found(RELATIVE_LINK, contents).forEach(link -> listed.add(target(contents, link)));
    }

    assertThat(pages()).filteredOn(page -> page.startsWith("docs")).isNotEmpty().isSubsetOf(listed);
  }

  private static List<Path> pages() throws IOException {
    List<Path> pages =
        new ArrayList<>(
            Stream.of(
                    "README.md",
                    "CHANGELOG.md",
                    "CONTRIBUTING.md",
                    "ansible/README.md",
                    "tekton/README.md")
                .map(Path::of)
                .toList());
    try (Stream<Path> files = Files.walk(Path.of("docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    return pages;
  }

  private static Path target(Path page, String link) {
    return link.startsWith("#")
        ? page
        : page.resolveSibling(link.replaceFirst("#.*", "")).normalize();
  }

  private static List<String> anchors(Path page) throws IOException {
    return found(HEADING, page).stream().map(Markdown::anchor).toList();
  }

  private static List<String> found(Pattern pattern, Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
    return pattern.matcher(prose).results().map(each -> each.group(1)).toList();
  }
}
