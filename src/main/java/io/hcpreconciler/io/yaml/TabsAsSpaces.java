package io.hcpreconciler.io.yaml;

import java.io.Reader;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Lets a tab separate the parts of a line, as kubectl does and SnakeYAML does not. The scanner
 * looks ahead with {@code peek}, and takes a value's text otherwise, so values keep their tabs. A
 * tab that indents, or follows a list's dash, stays the error that it is to kubectl.
 */
public final class TabsAsSpaces extends StreamReader {
  private int lastLineWithText = -1;
  private boolean afterBackslash;

  public TabsAsSpaces(Reader yaml) {
    super(yaml);
  }

  @Override
  public int peek() {
    return seen(super.peek());
  }

  @Override
  public int peek(int index) {
    return seen(super.peek(index));
  }

  @Override
  public void forward(int length) {
    pass(length);
    super.forward(length);
  }

  @Override
  public String prefixForward(int length) {
    pass(length);
    return super.prefixForward(length);
  }

  private int seen(int c) {
    return c == '\t' && lastLineWithText == getLine() && !afterBackslash ? ' ' : c;
  }

  private void pass(int length) {
    afterBackslash = length == 1 && super.peek() == '\\';
    for (int i = 0; i < length && lastLineWithText != getLine(); i++) {
      int c = super.peek(i);
      if (c > ' ' && (c != '-' || length > 1)) {
        lastLineWithText = getLine();
      }
    }
  }
}
