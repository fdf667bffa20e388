import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Java's default client, which offers HTTP/2 with each request. It asks twice, over one connection. */
public class Client {
    public static void main(String[] arguments) throws Exception {
        var client = HttpClient.newHttpClient();
        var body = HttpRequest.BodyPublishers.ofString("{\"texts\": [\"\u732b\"]}");
        var request = HttpRequest.newBuilder(URI.create(arguments[0])).POST(body).build();
        for (int count = 0; count < 2; count++) {
            System.out.writeBytes(client.send(request, HttpResponse.BodyHandlers.ofByteArray()).body());
            System.out.println();
        }
    }
}
