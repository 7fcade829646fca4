import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import java.io.File;

/** Prints a line for each file: Lightbend Config's tree as JSON, or "invalid", or "gave up" if it fails in itself. */
public class Reference {
  public static void main(String[] files) {
    for (String file : files) {
      try {
        System.out.println(ConfigFactory.parseFile(new File(file)).resolve().root().render(ConfigRenderOptions.concise()));
      } catch (ConfigException.BugOrBroken | StackOverflowError failure) {
        System.out.println("\"gave up\"");
      } catch (ConfigException mistake) {
        System.out.println("\"invalid\"");
      }
    }
  }
}
