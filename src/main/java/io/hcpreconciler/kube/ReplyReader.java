package io.hcpreconciler.kube;

import io.hcpreconciler.support.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** Parses a reply as it streams in, and refuses one that no honest API server would send. */
final class ReplyReader {
  /** Twice what etcd stores. */
  private static final int MAX_OBJECT_BYTES = 3 << 20;

  private static final int MAX_PAGE_ITEMS = 5_000;
  private static final ObjectReader READER =
      Json.mapper().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private ReplyReader() {}

  /**
   * One page of a list or of a Table.
   *
   * @param head the reply's other fields
   */
  record Page(ObjectNode head, List<ObjectNode> items) {}

  static ObjectNode object(InputStream body) throws IOException, ApiException {
    return parse(
        body,
        (parser, meter) -> {
          if (READER.readTree(parser) instanceof ObjectNode object) {
            return object;
          }
          throw unusable("the reply is not a JSON object");
        });
  }

  /**
   * @param field "items" or "rows"
   * @param shrink is given each item as soon as it is parsed
   */
  static Page page(InputStream body, String field, Consumer<ObjectNode> shrink, ListMemory memory)
      throws IOException, ApiException {
    return parse(
        body,
        (parser, meter) -> {
          ObjectNode head = Json.object();
          List<ObjectNode> items = new ArrayList<>();
          boolean listed = false;
          if (parser.nextToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
              JsonToken value = parser.nextToken();
              if (!name.equals(field)) {
                head.set(name, READER.readTree(parser));
                continue;
              }
              while (value == JsonToken.START_ARRAY
                  && parser.nextToken() == JsonToken.START_OBJECT) {
                ObjectNode item = (ObjectNode) READER.readTree(parser);
                shrink.accept(item);
                items.add(item);
                meter.bytes = 0;
                memory.spend(item);
                if (items.size() > MAX_PAGE_ITEMS) {
                  throw unusable("the list is larger than the limit");
                }
              }
              listed =
                  parser.currentToken() == JsonToken.END_ARRAY || value == JsonToken.VALUE_NULL;
            }
          }
          // Anything else must not pass for an empty list, which would look healthy.
          if (!listed) {
            throw unusable("the reply is not a Kubernetes list");
          }
          return new Page(head, items);
        });
  }

  private interface Parse<T> {
    T from(JsonParser parser, Meter meter) throws ApiException;
  }

  private static <T> T parse(InputStream body, Parse<T> parse) throws IOException, ApiException {
    Meter meter = new Meter(body);
    try (JsonParser parser = READER.createParser(meter)) {
      T result = parse.from(parser, meter);
      parser.nextToken(); // reaches the end, so that the connection can be used again
      return result;
    } catch (JacksonException e) {
      if (meter.bytes > MAX_OBJECT_BYTES) {
        throw unusable("the reply has an object larger than " + (MAX_OBJECT_BYTES >> 20) + " MiB");
      } else if (e instanceof JacksonIOException io) {
        throw io.getCause();
      } else if (e instanceof UnexpectedEndOfInputException) {
        throw new IOException("the reply was cut off", e);
      }
      // Not the parser's message: it quotes the reply, which may be a Secret.
      throw unusable("the reply is not JSON");
    }
  }

  private static ApiException unusable(String why) {
    return new ApiException(ApiException.Failure.UNUSABLE, why);
  }

  /** Counts the bytes since the last whole item. */
  private static final class Meter extends FilterInputStream {
    private long bytes;

    Meter(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      bytes += count;
      if (bytes > MAX_OBJECT_BYTES) {
        throw new IOException("too large");
      }
      return count;
    }
  }
}
