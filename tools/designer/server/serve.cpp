#include "tools/designer/server/serve.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>
#include <httplib.h>

#include "runtime/platform/browser.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/sockets.hpp"
#include "tools/common/stable_hash.hpp"
#include "tools/designer/server/api.hpp"
#include "tools/designer/server/guard.hpp"
#include "tools/designer/server/page.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* plain_text = "text/plain; charset=utf-8";

/// Uses a content provider, which httplib does not compress. On loopback, that would only be
/// slower.
void send(Response& response, std::string body, const std::string& type) {
    const auto kept = std::make_shared<std::string>(std::move(body));
    response.set_content_provider(
        kept->size(), type,
        [kept](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            const std::string_view part = std::string_view(*kept).substr(offset, length);
            return sink.write(part.data(), part.size());
        });
}

/// Turns what `work` throws into the response. Returns whether it threw nothing.
template <class Work>
bool attempt(Response& response, Work work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        response.status = static_cast<int>(status_of(error));
        response.set_content(error.what(), plain_text);
        return false;
    }
}

/// httplib bounds only a body that states its length, and is neither chunked nor compressed.
void check_framing(const Request& request) {
    if (request.method != "GET" && request.method != "POST") {
        throw Refusal(Status::malformed, "the method must be GET or POST");
    }
    for (const char* header : {"Transfer-Encoding", "Content-Encoding", "Range"}) {
        if (request.has_header(header)) {
            throw Refusal(Status::malformed, fmt::format("a request may not have a {}", header));
        }
    }
    if (request.method == "POST" && !request.has_header("Content-Length")) {
        throw Refusal(Status::malformed, "a POST needs a Content-Length");
    }
}

void admit(const Request& request, Response& response, Guard& guard) {
    guard.check_sender(request.get_header_value("Host"),
                       request.has_header("Origin")
                           ? std::optional(request.get_header_value("Origin"))
                           : std::nullopt);
    if (guard.redeem(request.path)) {
        response.set_header("Location", guard.root());
        throw Refusal(Status::moved, "");
    }
    guard.check_token(request.path);
    check_framing(request);
}

void add_routes(httplib::Server& server, Guard& guard, Api& api) {
    using enum httplib::Server::HandlerResponse;
    server.set_pre_routing_handler([&](const Request& request, Response& response) {
        if (attempt(response, [&] { admit(request, response, guard); })) {
            return Unhandled;
        }
        // Any body is still unread.
        response.set_header("Connection", "close");
        return Handled;
    });
    for (const PageFile& file : page_files()) {
        const std::string_view path = file.name == "index.html" ? "" : file.name;
        server.Get(guard.root().append(path), [&file](const Request&, Response& response) {
            send(response, std::string(file.bytes), std::string(file.type));
        });
    }
    for (const Endpoint& endpoint : endpoints) {
        server.Post(guard.root() + "api/" + endpoint.name,
                    [&api, &endpoint](const Request& request, Response& response) {
                        attempt(response, [&] {
                            send(response, endpoint.answer(api, request.body), endpoint.type);
                        });
                    });
    }
}

void configure(httplib::Server& server) {
    server.set_default_headers({
        // CodeMirror writes its styles into the page.
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; connect-src 'self'; font-src 'self'; "
         "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; "
         "form-action 'none'; frame-ancestors 'none'"},
        {"Cache-Control", "no-store"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    });
    server.set_payload_max_length(limit::dropped_bytes);
    server.set_tcp_nodelay(true);
    server.set_keep_alive_max_count(100000);
    // An idle connection holds a thread, and a browser opens six.
    server.new_task_queue = [] { return new httplib::ThreadPool(16); };
    // httplib's default of SO_REUSEPORT would let a second program share the port.
    server.set_socket_options(
        [](auto socket) { prepare_listening_socket(static_cast<std::uintptr_t>(socket)); });
}

/// A browser keeps a page's storage by its port. So each script has a usual one, and edits that
/// were made while the designer was stopped are found at its next start.
int bind_to_usual_port(httplib::Server& server, const std::string& script_path) {
    std::error_code ignored;
    const std::string script = real_path(script_path, ignored).string();
    const int usual = 20000 + static_cast<int>(stable_hash(script) % 10000);
    if (server.bind_to_port(loopback, usual)) {
        return usual;
    }
    // Newer versions of httplib try no second port before this.
    server.stop();
    return server.bind_to_any_port(loopback);
}

int bind(httplib::Server& server, const Launch& launch) {
    const int wanted = launch.port;
    const int port = wanted == 0 ? bind_to_usual_port(server, launch.script_path)
                     : server.bind_to_port(loopback, wanted) ? wanted
                                                             : -1;
    if (port < 0) {
        throw Error(fmt::format("cannot listen on {}:{}: {}", loopback, wanted,
                                last_socket_error().message()));
    }
    return port;
}

void invite_browser(const std::string& url) {
    try {
        open_in_browser(url);
    } catch (const std::system_error& error) {
        fmt::print(stderr, "noisec: warning: {}; open the address yourself\n", error.what());
    }
}

}  // namespace

void serve(const Launch& launch) {
    survive_closed_connections();
    reuse_large_buffers();
    Api api(launch);
    httplib::Server server;
    configure(server);
    Guard guard(bind(server, launch));
    add_routes(server, guard, api);

    fmt::print("{}\n", guard.page_url());
    std::fflush(stdout);
    fmt::print(stderr, "noisec: designing '{}' at that address; Ctrl-C stops\n",
               launch.script_path);
    if (launch.opens_browser) {
        invite_browser(guard.invitation_url());
    }
    if (!server.listen_after_bind()) {
        throw Error("the designer's server stopped accepting connections");
    }
}

}  // namespace noisec::designer
