package io.hcpreconciler.io.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** How a file's bytes stand for text: UTF-8, or the UTF-16 that PowerShell writes. */
public record Encoding(Charset charset, boolean hasByteOrderMark) {
  static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Tells from the first four bytes. Without a mark, the zeros of ASCII give UTF-16 away. */
  public static Encoding of(byte[] bytes) {
    String head = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    if (head.equals("fffe0000") || head.equals("0000feff")) {
      return new Encoding(Charset.forName(bytes[0] == 0 ? "UTF-32BE" : "UTF-32LE"), true);
    }
    if (head.startsWith("fffe") || head.startsWith("feff")) {
      return utf16(head.startsWith("feff"), true);
    }
    if (bytes.length >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
      return utf16(bytes[0] == 0, false);
    }
    return new Encoding(UTF_8, head.startsWith("efbbbf"));
  }

  /**
   * The text, without its byte order mark. {@code of(bytes).encode(decode(bytes))} gives the same
   * bytes back.
   *
   * @throws YamlException if the bytes are not text
   */
  public static String decode(byte[] bytes) {
    Encoding encoding = of(bytes);
    int mark = encoding.markLength();
    CharBuffer text = CharBuffer.allocate(bytes.length);
    ByteBuffer rest = ByteBuffer.wrap(bytes, mark, bytes.length - mark);
    boolean failed = encoding.charset.newDecoder().decode(rest, text, true).isError();
    text.flip();
    if (failed) {
      int line = 1 + (int) text.chars().filter(c -> c == '\n').count();
      throw new YamlException(line, "this is not " + encoding.charset + " text; save it as UTF-8");
    }
    return text.toString();
  }

  public byte[] encode(String text) {
    return (hasByteOrderMark ? BYTE_ORDER_MARK + text : text).getBytes(charset);
  }

  /** For reading only: a stray byte, such as a Windows-1252 accent in a comment, becomes U+FFFD. */
  public static Reader reader(InputStream bytes) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 4);
    byte[] head = in.readNBytes(4);
    Encoding encoding = of(head);
    in.unread(head, encoding.markLength(), head.length - encoding.markLength());
    return new InputStreamReader(in, encoding.charset);
  }

  private int markLength() {
    return encode("").length;
  }

  private static Encoding utf16(boolean bigEndian, boolean marked) {
    return new Encoding(bigEndian ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE, marked);
  }
}
