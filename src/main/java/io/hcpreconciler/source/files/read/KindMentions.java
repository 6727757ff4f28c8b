package io.hcpreconciler.source.files.read;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/** Watches text go by, to tell whether it could matter to a rule even if it cannot be parsed. */
final class KindMentions extends Reader {
  private static final String KIND = "kind[\"']?\\s{0,20}:\\s{0,20}[\"']?";

  /** Zero bytes show text that cannot be searched: UTF-16 with no mark, or an encrypted file. */
  private static final Pattern AUTHORED =
      Pattern.compile(
          "(?i)\\x00|hypershift\\.openshift\\.io/v\\d|"
              + KIND
              + "(HostedCluster|NodePool|IngressController|MachineSet)");

  /** Any application has Deployments and Services, so they count only if a server gave them. */
  private static final Pattern GATHERED =
      Pattern.compile(
          "resourceVersion|creationTimestamp[\"']?: ?[\"']?2|openshift-ingress|"
              + KIND
              + "(\\w{0,40}List|Node|Pod|Machine\\w{0,20}|Infrastructure|ClusterVersion|ClusterOperator)\\b");

  private static final int LONGEST_MATCH = 100;

  private final Reader in;
  private String tail = "";
  private boolean authored;
  private boolean gathered;

  KindMentions(Reader in) {
    this.in = in;
  }

  /** Whether it names a kind that people write for a cluster. */
  static boolean namesAuthored(String text) {
    return AUTHORED.matcher(text).find();
  }

  /** Reads what is left. A template is nothing that was gathered from a cluster. */
  boolean mayMatter(boolean isTemplate) throws IOException {
    char[] rest = new char[8192];
    while (!authored && read(rest, 0, rest.length) >= 0) {
      // Reading is what searches.
    }
    return authored || (gathered && !isTemplate);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    if (count > 0 && !authored) {
      String text = tail + new String(into, offset, count);
      authored = namesAuthored(text);
      gathered = gathered || GATHERED.matcher(text).find();
      tail = text.substring(Math.max(0, text.length() - LONGEST_MATCH));
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
