// Uses the report as a reader would, and leaves what it found in the page's title.
addEventListener("load", () => {
  const faults = [];
  const expect = (what, holds) => holds || faults.push(what);
  const section = document.querySelector("section");
  const figures = [...section.querySelectorAll("figure")];
  const [expected, actual] = figures;
  const view = (label) => {
    [...section.querySelectorAll("button")].find((button) => button.textContent === label).click();
    const shown = figures.filter((figure) => figure.offsetWidth > 0);
    return `${shown.map((figure) => figure.className)} in ${new Set(shown.map((figure) => figure.offsetLeft)).size}`;
  };

  expect("name", section.querySelector("h2").textContent === '<img src=x> & "it\'s" </script>]]> é\ufffd');
  expect("failures first", section.offsetTop < document.querySelector("td.passed").getBoundingClientRect().top);
  expect("pictures", [...document.images].map((image) => image.naturalWidth).join() === "64,64,64");
  expect("side by side", view("Side by side") === "expected,actual,heat in 3");
  expect("heat map", view("Heat map") === "heat in 1" && section.querySelector(".ring").offsetWidth > 0);

  expect("slider", view("Slider") === "expected,actual in 1");
  const split = section.querySelector(".split");
  split.value = 20;
  split.dispatchEvent(new Event("input"));
  expect("slider's edge", getComputedStyle(actual.querySelector("div")).clipPath.includes("20%"));

  expect("blink", view("Blink") === "expected,actual in 1");
  const opacitiesAt = (ms) => {
    for (const animation of document.getAnimations()) animation.currentTime = ms;
    return [expected, actual].map((figure) => getComputedStyle(figure).opacity).join();
  };
  expect("blink's turns", opacitiesAt(250) === "1,0" && opacitiesAt(750) === "0,1");

  document.title = faults.length ? "broken: " + faults.join(", ") : "all views work";
});
