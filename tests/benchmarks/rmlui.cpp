// Times Quoin beside RmlUi 6, in one process: rmlui WIDTH HEIGHT FOLDER
//
// A frame runs from the game's change until the new geometry has been copied, as a renderer would copy it. Nothing is
// drawn, but for one picture of each scene from each, which goes into FOLDER to show that they are alike.
#include <RmlUi/Core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <functional>
#include <sstream>

#include "quoin.h"

namespace {

const int ROUNDS = 7, FRAMES = 9, LOG_LINES = 500, PICTURE_SIDE = 480;
const double FRAME_SECONDS = 1.0 / 60;

struct Texture {
    int width = 1, height = 1;
    std::vector<uint8_t> texels = {255, 255, 255, 255};
};

// The top left corner of a scene, with no smoothing.
class Picture {
    std::vector<uint8_t> pixels = std::vector<uint8_t>(3 * PICTURE_SIDE * PICTURE_SIDE);

public:
    void add(const QuoinSimpleVertex &a, const QuoinSimpleVertex &b, const QuoinSimpleVertex &c, const Texture &texture) {
        float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        auto within = [](float at) { return std::clamp(int(at), 0, PICTURE_SIDE); };
        for (int y = within(std::min({a.y, b.y, c.y})); area != 0 && y < within(std::max({a.y, b.y, c.y}) + 1); y++)
            for (int x = within(std::min({a.x, b.x, c.x})); x < within(std::max({a.x, b.x, c.x}) + 1); x++) {
                float across = x + 0.501f - a.x, down = y + 0.502f - a.y;
                float to_b = (across * (c.y - a.y) - down * (c.x - a.x)) / area, to_c = (down * (b.x - a.x) - across * (b.y - a.y)) / area;
                if (to_b < 0 || to_c < 0 || to_b + to_c > 1) continue;
                int column = std::clamp(int((a.u + to_b * (b.u - a.u) + to_c * (c.u - a.u)) * texture.width), 0, texture.width - 1);
                int row = std::clamp(int((a.v + to_b * (b.v - a.v) + to_c * (c.v - a.v)) * texture.height), 0, texture.height - 1);
                const uint8_t *texel = &texture.texels[4 * (row * texture.width + column)];
                for (int channel = 0; channel < 3; channel++) {
                    uint8_t &own = pixels[3 * (y * PICTURE_SIDE + x) + channel];
                    own = uint8_t(texel[channel] * a.color[channel] / 255 + own * (255 - texel[3] * a.color[3] / 255) / 255);
                }
            }
    }

    void save(const std::string &path) const {
        std::ofstream file(path, std::ios::binary);
        file << "P6\n" << PICTURE_SIDE << " " << PICTURE_SIDE << "\n255\n";
        file.write(reinterpret_cast<const char *>(pixels.data()), pixels.size());
    }
};

struct Host : Rml::RenderInterface, Rml::SystemInterface {
    struct Geometry {
        std::vector<Rml::Vertex> vertices;
        std::vector<int> indices;
    };

    double seconds = 0;
    size_t calls = 0;
    Picture *picture = nullptr;
    Rml::Matrix4f transform = Rml::Matrix4f::Identity();

    double GetElapsedTime() override { return seconds; }
    bool LogMessage(Rml::Log::Type type, const Rml::String &message) override {
        if (type <= Rml::Log::LT_WARNING) fprintf(stderr, "RmlUi: %s\n", message.c_str());
        return true;
    }

    Rml::CompiledGeometryHandle CompileGeometry(Rml::Span<const Rml::Vertex> vertices, Rml::Span<const int> indices) override {
        return reinterpret_cast<uintptr_t>(new Geometry{{vertices.begin(), vertices.end()}, {indices.begin(), indices.end()}});
    }
    void ReleaseGeometry(Rml::CompiledGeometryHandle geometry) override { delete reinterpret_cast<Geometry *>(geometry); }
    void RenderGeometry(Rml::CompiledGeometryHandle handle, Rml::Vector2f shift, Rml::TextureHandle texture) override {
        calls++;
        if (!picture) return;
        const Geometry &geometry = *reinterpret_cast<Geometry *>(handle);
        auto corner = [&](size_t index) {
            const Rml::Vertex &own = geometry.vertices[geometry.indices[index]];
            Rml::Vector4f at = transform * Rml::Vector4f(own.position.x + shift.x, own.position.y + shift.y, 0, 1);
            return QuoinSimpleVertex{at.x, at.y, {own.colour.red, own.colour.green, own.colour.blue, own.colour.alpha}, own.tex_coord.x, own.tex_coord.y};
        };
        static const Texture white;
        for (size_t index = 0; index < geometry.indices.size(); index += 3)
            picture->add(corner(index), corner(index + 1), corner(index + 2), texture ? *reinterpret_cast<Texture *>(texture) : white);
    }

    Rml::TextureHandle LoadTexture(Rml::Vector2i &size, const Rml::String &source) override {
        std::ifstream file(source, std::ios::binary);
        std::vector<Rml::byte> texels(std::istreambuf_iterator<char>(file), {});
        size = Rml::Vector2i(int(std::sqrt(texels.size() / 4)));
        return GenerateTexture(texels, size);
    }
    Rml::TextureHandle GenerateTexture(Rml::Span<const Rml::byte> texels, Rml::Vector2i size) override {
        return reinterpret_cast<uintptr_t>(new Texture{size.x, size.y, {texels.begin(), texels.end()}});
    }
    void ReleaseTexture(Rml::TextureHandle texture) override { delete reinterpret_cast<Texture *>(texture); }
    void EnableScissorRegion(bool) override {}
    void SetScissorRegion(Rml::Rectanglei) override {}
    void SetTransform(const Rml::Matrix4f *matrix) override { transform = matrix ? *matrix : Rml::Matrix4f::Identity(); }
} host;

Rml::Vector2i target;

void require(bool is_well) {
    if (is_well) return;
    fprintf(stderr, "%s\n", quoin_error());
    exit(1);
}

class Quoin {
    bool is_simple;
    std::vector<uint8_t> copy;

    void copy_changes(const QuoinBuffer &buffer) {
        copy.resize(std::max(copy.size(), buffer.size));
        for (size_t index = 0; index < buffer.change_count; index++)
            memcpy(&copy[buffer.changes[index].offset], buffer.bytes + buffer.changes[index].offset, buffer.changes[index].size);
    }

public:
    QuoinUi *ui;

    Quoin(const std::string &scene, bool simple) : is_simple(simple), ui(quoin_load_file((scene + ".quoin").c_str())) {
        require(ui && quoin_open(ui, "main") && quoin_set_tables(ui, true));
    }

    void frame() {
        require(quoin_update(ui, FRAME_SECONDS, target.x, target.y));
        if (is_simple) {
            const QuoinSimpleFrame *own = quoin_simple_frame(ui, false);
            for (const QuoinBuffer &buffer : {own->vertices, own->indices}) copy_changes(buffer);
        } else {
            const QuoinFrame *own = quoin_frame(ui, false);
            for (const QuoinBuffer &buffer : {own->indices, own->specs, own->clips, own->order, own->quads, own->brushes, own->placements})
                copy_changes(buffer);
        }
    }

    void draw(Picture &picture) {
        const QuoinSimpleFrame *own = quoin_simple_frame(ui, true);
        const QuoinSimpleUpload &all = own->uploads[0];
        Texture texture{int(all.side), int(all.side), {all.pixels, all.pixels + size_t(all.pitch) * all.side}};
        auto vertices = reinterpret_cast<const QuoinSimpleVertex *>(static_cast<const void *>(own->vertices.bytes));
        auto indices = reinterpret_cast<const uint32_t *>(own->indices.bytes);
        for (size_t index = 0; index < own->indices.size / 4; index += 3)
            picture.add(vertices[indices[index]], vertices[indices[index + 1]], vertices[indices[index + 2]], texture);
    }
};

void frame(Rml::Context *context) {
    host.seconds += FRAME_SECONDS;
    host.calls = 0;
    context->Update();
    context->Render();
}

void show(Rml::Context *context, const std::string &body) {
    const char *style = R"(
        body { font-family: Inter; font-size: 10px; line-height: 1.2; color: #fff; width: 100%; height: 100%; }
        div, p { display: block; }
        .card, .card * { position: absolute; white-space: nowrap; }
        .card { width: 84px; height: 26px; background-color: #334455; border-radius: 5px; }
        .card img { left: 3px; top: 5px; width: 16px; height: 16px; }
        .card p { left: 22px; }
        @keyframes idle { from { transform: translate(0px, 0px); } to { transform: translate(4px, 4px); } }
        #log { width: 480px; height: 400px; overflow: hidden; font-size: 16px; }
        #log p { margin-top: 4px; })";
    context->LoadDocumentFromMemory(std::string("<rml><head><style>") + style + "</style></head>" + body + "</rml>")->Show();
    frame(context);
}

// `labels` gets the cards' texts. They are bound to it, or else the cards move.
std::string cards(std::vector<Rml::String> &labels, bool are_bound) {
    std::ifstream file("cards.tsv");
    std::ostringstream body;
    body << (are_bound ? "<body data-model='cards'>" : "<body>");
    for (std::string x, y, text; getline(file, x, '\t') && getline(file, y, '\t');) {
        body << "<div class='card' style='left: " << x << "px; top: " << y << "px;";
        if (!are_bound) body << " animation: " << 0.5 + labels.size() / 2 % 10 / 20.0 << "s linear infinite alternate idle;";
        body << "'><img src='icon.rgba'/>";
        for (int line = 0; line < 2 && getline(file, text, line ? '\n' : '\t'); line++) {
            body << "<p style='top: " << 1 + 12 * line << "px;'>" << (are_bound ? "{{l" + std::to_string(labels.size()) + "}}" : text) << "</p>";
            labels.push_back(text);
        }
        body << "</div>";
    }
    return body.str() + "</body>";
}

std::string chat_line(int number) {
    std::string words;
    for (int count = 0; count <= number % 4; count++) words += "the tide has turned and we sail at dawn ";
    return "Player " + std::to_string(number % 12) + ": " + words + std::to_string(number);
}

struct Scene {
    Quoin tables, simple;
    Rml::Context *context;
    int frames = 0;

    explicit Scene(const std::string &name) : tables(name, false), simple(name, true), context(Rml::CreateContext(name, target)) {}

    // Each change is given the frame's number, which is the same for all three.
    void compare(const char *title, const std::function<void(QuoinUi *, int)> &ours, const std::function<void(int)> &theirs) {
        std::function<void(int)> contenders[] = {
            [&](int number) { ours(tables.ui, number), tables.frame(); },
            [&](int number) { ours(simple.ui, number), simple.frame(); },
            [&](int number) { theirs(number), frame(context); },
        };
        std::vector<double> times[3];
        for (int round = 0; round < ROUNDS; round++, frames += FRAMES)
            for (int which = 0; which < 3; which++)
                for (int number = frames; number < frames + FRAMES; number++) {
                    auto start = std::chrono::steady_clock::now();
                    contenders[which](number);
                    times[which].push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
                }
        double medians[3];
        for (int which = 0; which < 3; which++) {
            std::sort(times[which].begin(), times[which].end());
            medians[which] = times[which][times[which].size() / 2];
        }
        printf("%-26s%9.4f%9.4f%9.3f%9.1f%9.1f%9zu\n", title, medians[0], medians[1], medians[2], medians[2] / medians[0], medians[2] / medians[1], host.calls);
    }

    void save(const std::string &start) {
        Picture ours, theirs;
        simple.draw(ours);
        host.picture = &theirs;
        frame(context);
        host.picture = nullptr;
        ours.save(start + "-quoin.ppm");
        theirs.save(start + "-rmlui.ppm");
    }
};

void moves(const std::string &folder) {
    Scene scene("moves");
    std::vector<Rml::String> labels;
    show(scene.context, cards(labels, false));
    scene.compare("each card moves", [](QuoinUi *, int) {}, [](int) {});
    scene.save(folder + "moves");
}

void bound_labels(const std::string &folder) {
    Scene scene("labels");
    static std::vector<Rml::String> labels;
    std::string body = cards(labels, true);
    // RmlUi tracks changes by variable, so each label has its own.
    Rml::DataModelConstructor model = scene.context->CreateDataModel("cards");
    std::vector<Rml::String> names;
    std::vector<QuoinPath> paths;
    for (size_t index = 0; index < labels.size(); index++) {
        model.Bind(names.emplace_back("l" + std::to_string(index)), &labels[index]);
        std::string path = "labels." + std::to_string(index);
        paths.push_back(quoin_path(scene.tables.ui, path.c_str()));
        require(quoin_path(scene.simple.ui, path.c_str()) == paths.back());
    }
    show(scene.context, body);
    scene.compare("nothing changes", [](QuoinUi *, int) {}, [](int) {});
    for (size_t step : {100, 1}) {
        auto each = [&](int number, const std::function<void(size_t, const std::string &)> &set) {
            for (size_t index = number * 37 % step; index < labels.size(); index += step) set(index, "No " + std::to_string(number * labels.size() + index));
        };
        auto ours = [&](QuoinUi *ui, int number) {
            each(number, [&](size_t index, const std::string &text) { require(quoin_path_set_text(ui, paths[index], text.c_str())); });
        };
        auto theirs = [&](int number) {
            each(number, [&](size_t index, const std::string &text) { labels[index] = text, model.GetModelHandle().DirtyVariable(names[index]); });
        };
        scene.compare(step == 1 ? "every bound label changes" : "1% of bound labels change", ours, theirs);
    }
    scene.save(folder + "labels");
}

// Appending an element is RmlUi's quickest way. A bound array would set every line again.
void chat_log(const std::string &folder) {
    Scene scene("log");
    show(scene.context, "<body><div id='log'/></body>");
    Rml::ElementDocument *document = scene.context->GetDocument(0);
    Rml::Element *log = document->GetElementById("log");
    auto ours = [](QuoinUi *ui, int number) {
        std::string item = "{\"id\":" + std::to_string(number) + ",\"text\":\"" + chat_line(number) + "\"}";
        QuoinPath lines = quoin_path(ui, "lines");
        require(quoin_list_push(ui, lines, item.c_str()) && (number < LOG_LINES || quoin_list_remove(ui, lines, 0)));
    };
    auto theirs = [&](int number) {
        log->AppendChild(document->CreateElement("p"))->AppendChild(document->CreateTextNode(chat_line(number)));
        if (number < LOG_LINES) return;
        log->RemoveChild(log->GetFirstChild());
        document->UpdateDocument();
        log->SetScrollTop(log->GetScrollHeight());
    };
    for (; scene.frames < LOG_LINES; scene.frames++) ours(scene.tables.ui, scene.frames), ours(scene.simple.ui, scene.frames), theirs(scene.frames);
    scene.compare("a line into a log of 500", ours, theirs);
    scene.save(folder + "log");
}

}  // namespace

int main(int count, char **arguments) {
    if (count != 4) return 2;
    target = {atoi(arguments[1]), atoi(arguments[2])};
    Rml::SetRenderInterface(&host);
    Rml::SetSystemInterface(&host);
    if (!Rml::Initialise() || !Rml::LoadFontFace("font.otf")) return 1;
    printf("\nBeside RmlUi %-13s%9s%9s%9s%9s%9s%9s\n", Rml::GetVersion().c_str(), "tables", "simple", "RmlUi", "ratio", "simple's", "calls");
    for (auto scene : {moves, bound_labels, chat_log}) scene(arguments[3]);
    Rml::Shutdown();
}
