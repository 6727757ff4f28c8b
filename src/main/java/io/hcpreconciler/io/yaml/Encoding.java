package io.hcpreconciler.io.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** How a file's bytes stand for text: as its byte order mark says, or else UTF-8. */
public record Encoding(Charset charset, boolean hasByteOrderMark) {
  static final String ZERO_BYTES =
      "it holds zero bytes, as UTF-16 with no byte order mark does; save it as UTF-8";

  public static Encoding of(byte[] bytes) throws IOException {
    return of(afterMark(new ByteArrayInputStream(bytes)));
  }

  /**
   * The text, without its byte order mark. {@code of(bytes).encode(decode(bytes))} gives the same
   * bytes back.
   *
   * @throws YamlException if the bytes are not text
   */
  public static String decode(byte[] bytes) throws IOException {
    BOMInputStream in = afterMark(new ByteArrayInputStream(bytes));
    Charset charset = of(in).charset;
    CharBuffer buffer = CharBuffer.allocate(bytes.length);
    boolean failed =
        charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes()), buffer, true).isError();
    String text = buffer.flip().toString();
    int zero = text.indexOf('\0');
    if (failed || zero >= 0) {
      throw new YamlException(
          text.substring(0, zero < 0 ? text.length() : zero).split("\n", -1).length,
          zero < 0 ? notText(charset) : ZERO_BYTES);
    }
    return text;
  }

  public byte[] encode(String text) {
    return (hasByteOrderMark ? ByteOrderMark.UTF_BOM + text : text).getBytes(charset);
  }

  /** For reading only: a stray byte, such as a Windows-1252 accent in a comment, becomes U+FFFD. */
  public static Reader reader(InputStream bytes) throws IOException {
    BOMInputStream in = afterMark(bytes);
    return new InputStreamReader(in, of(in).charset);
  }

  /** Throws {@link YamlException} where {@link #decode} would, without knowing the line. */
  public static Reader strictReader(InputStream bytes) throws IOException {
    BOMInputStream in = afterMark(bytes);
    Charset charset = of(in).charset;
    return new FilterReader(new InputStreamReader(in, charset.newDecoder())) {
      @Override
      public int read(char[] text, int start, int length) throws IOException {
        try {
          int count = super.read(text, start, length);
          if (count > 0 && new String(text, start, count).indexOf('\0') >= 0) {
            throw new YamlException(0, ZERO_BYTES);
          }
          return count;
        } catch (CharacterCodingException e) {
          throw new YamlException(0, notText(charset));
        }
      }
    };
  }

  private static String notText(Charset charset) {
    return "this is not " + charset + " text; save it as UTF-8";
  }

  private static Encoding of(BOMInputStream in) throws IOException {
    return new Encoding(in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8, in.hasBOM());
  }

  private static BOMInputStream afterMark(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
        .get();
  }
}
