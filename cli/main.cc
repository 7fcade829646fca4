#include <CLI/CLI.hpp>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <map>

#include "app/run.h"
#include "base/suggest.h"
#include "base/text.h"
#include "output/metric_help.h"
#include "output/result_document.h"
#include "output/text_report.h"
#include "progress_bar.h"

namespace assay {
namespace {

enum ExitStatus : uint8_t { kPassed, kCheckFailed, kInvalid, kUnfinished };

constexpr const char* kFooter = R"(Examples:
  assay run orders.conf -d 2024-03-01
  assay run base.conf site.conf -a application.conf -e limit=5 --format json
  assay run griffin-job.json -a env.json
  assay -a application.conf -j orders.conf        (Checkita's own call)

Exit status:
  0  no check that counts failed        2  the call or the job is invalid
  1  a check that counts failed         3  the run could not finish)";

struct RunCall {
  JobRequest request;
  RunOptions options;
  std::vector<std::string> checkita_files;
  std::vector<std::string> variables;
  std::string format = "text";
  std::string fail_on;
  std::string memory_limit;
  std::string engine = "local";
  std::optional<std::string> store;
  bool no_store = false;
};

void Print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw RunFailure("cannot write to standard output: {}", std::generic_category().message(errno));
  }
}

ExitStatus Complain(ExitStatus status, std::string_view problem) {
  std::fputs(fmt::format("assay: error: {}\n", Printable(problem)).c_str(), stderr);
  return status;
}

void DeclareRun(CLI::App& run, RunCall& call) {
  run.add_option("JOB", call.request.files, "Job files, merged in this order");
  run.add_option("-a,--application", call.request.application_file,
                 "Checkita's application file, or Griffin's env file")
      ->type_name("FILE");
  run.add_option("-d,--date", call.request.reference_date, "The reference date (default: now)")->type_name("DATE");
  run.add_option("-e,--variables", call.variables, "Variables for ${name} in the files")
      ->type_name("K=V,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  run.add_option("--format", call.format, "How results are printed")->check(CLI::IsMember({"text", "json"}));
  run.add_option("--fail-on", call.fail_on, "Which failed checks give exit status 1")
      ->check(CLI::IsMember({"all", "critical", "none"}));
  run.add_option("--threads", call.options.threads, "Threads (default: one for each core)")->check(CLI::Range(1, 1024));
  run.add_option("--memory-limit", call.memory_limit, "Beyond this, exact keys go to disk (default: half the memory)")
      ->type_name("SIZE");
  run.add_flag("--no-store", call.no_store, "Do not store the results");
  run.add_option("--store", call.store)->group("");
  run.add_option("--engine", call.engine)->check(CLI::IsMember({"local", "spark"}))->group("");

  const std::string checkita = "Checkita's flags";
  run.add_option("-j", call.checkita_files, "Job files")
      ->type_name("JOB,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->group(checkita);
  run.add_flag("-l,-s,-m", "Accepted; they concern Spark and storage")->group(checkita);
  run.add_option("-v", "Accepted; Spark's log level")->type_name("LEVEL")->group(checkita);
}

void CompleteRequest(RunCall& call) {
  JobRequest& request = call.request;
  request.files.insert(request.files.end(), call.checkita_files.begin(), call.checkita_files.end());
  if (request.files.empty()) throw BadValue("no job file given");
  if (call.store) throw BadValue("this version of Assay does not support --store");
  if (call.engine != "local") throw BadValue("this version of Assay does not support --engine {}", call.engine);
  for (const std::string& variable : call.variables) {
    const size_t equals = variable.find('=');
    // The text is not repeated, since it may be the rest of a password with a comma in it.
    if (equals == 0 || equals == std::string::npos)
      throw BadValue("-e takes name=value pairs with commas between them");
    request.variables.emplace_back(variable.substr(0, equals), variable.substr(equals + 1));
  }
  request.use_store = !call.no_store;
  if (!call.memory_limit.empty()) call.options.memory_limit = ParseSize(call.memory_limit);
  const std::map<std::string, FailOn> levels = {
      {"none", FailOn::kNone}, {"critical", FailOn::kCritical}, {"all", FailOn::kAll}};
  if (!call.fail_on.empty()) call.options.fail_on = levels.at(call.fail_on);
}

ExitStatus RunCommand(RunCall& call) {
  CompleteRequest(call);
  const Results results = [&] {
    ProgressBar bar;
    call.options.progress = [&](const std::string& dataset, double done) { bar.Show(dataset, done); };
    call.options.warn = [](std::string_view lines) { std::fwrite(lines.data(), 1, lines.size(), stderr); };
    call.options.console = [&](std::string_view lines) {
      bar.Erase();
      call.format == "json" ? call.options.warn(lines) : Print(lines);
    };
    return Run(call.request, call.options);
  }();
  const bool colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  Print(call.format == "json" ? ResultDocument(results) : TextReport(results, colour));
  for (const std::string& failure : results.undelivered) Complain(kUnfinished, failure);
  if (!results.undelivered.empty()) return kUnfinished;
  return results.FailsTheRun() ? kCheckFailed : kPassed;
}

ExitStatus MetricsCommand(const std::string& name, const std::string& format) {
  const MetricRegistry& registry = MetricRegistry::Get();
  if (name.empty()) {
    Print(format == "markdown" ? MetricReferencePage() : ListMetrics());
  } else if (const MetricKind* kind = registry.Find(name)) {
    Print(DescribeMetric(*kind));
  } else {
    throw BadValue("unknown metric \"{}\"; {}", name, Suggest(name, registry.Names()));
  }
  return kPassed;
}

ExitStatus Dispatch(std::vector<std::string> arguments) {
  CLI::App app("Assay says whether tables are fit to use, and shows the bad rows.", "assay");
  app.set_version_flag("--version", "assay " ASSAY_VERSION);
  app.require_subcommand(0, 1);
  app.footer(kFooter);
  app.get_formatter()->enable_footer_formatting(false);

  RunCall call;
  CLI::App* run = app.add_subcommand("run", "Run a job");
  DeclareRun(*run, call);
  std::string metric;
  std::string format;
  CLI::App* metrics = app.add_subcommand("metrics", "List the metrics, or describe one")->footer("");
  metrics->add_option("NAME", metric, "A metric");
  metrics->add_option("--format", format, "markdown prints the reference page")
      ->check(CLI::IsMember({"text", "markdown"}));

  // Checkita's call has no command.
  if (std::ranges::count(arguments, "-j") > 0 && arguments[0].starts_with('-'))
    arguments.insert(arguments.begin(), "run");
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kPassed : kInvalid;
  }
  if (run->parsed()) return RunCommand(call);
  if (metrics->parsed()) return MetricsCommand(metric, format);
  std::fputs(app.help().c_str(), stderr);
  return kInvalid;
}

}  // namespace
}  // namespace assay

// Ctrl-C needs no handler: the default ends the process at once, and a spill file has no name to leave behind.
int main(int argc, char** argv) {
  using namespace assay;
  // Tasks allocate and free buffers of some megabytes. By default glibc hands those back to the kernel each time,
  // and then pays to have their pages cleared again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // A closed pipe or a full quota is then a failed write, which is reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return Dispatch({argv + 1, argv + argc});
  } catch (const InvalidJob& invalid) {
    std::fprintf(stderr, "%s\n", invalid.what());
    return kInvalid;
  } catch (const BadValue& bad) {
    return Complain(kInvalid, bad.what());
  } catch (const std::bad_alloc&) {
    return Complain(kUnfinished, "out of memory; try a lower --memory-limit or fewer --threads");
  } catch (const std::exception& failure) {
    return Complain(kUnfinished, failure.what());
  }
}
