// Controlled inputs and custom widgets. `window.state` is what the applications believe.
import Autocomplete from "@mui/material/Autocomplete";
import MenuItem from "@mui/material/MenuItem";
import TextField from "@mui/material/TextField";
import * as Select from "@radix-ui/react-select";
import IMask from "imask";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";

const FRUITS = ["Apple", "Banana", "Cherry"];
const ROW_HEIGHT = 30;

function Cities({ onChange }) {
  const [typed, setTyped] = useState("");
  const [options, setOptions] = useState([]);
  useEffect(() => {
    const search = async () => setOptions((await (await fetch(`/cities?q=${typed}`)).text()).split(","));
    const timer = typed && setTimeout(search, 300);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Autocomplete
      options={options}
      onInputChange={(_, text) => setTyped(text)}
      onChange={(_, city) => onChange(city)}
      renderInput={(props) => <TextField {...props} label="City" />}
    />
  );
}

function VirtualList({ onPick }) {
  const [first, setFirst] = useState(0);
  return (
    <section
      aria-label="People"
      style={{ height: 150, overflow: "auto" }}
      onScroll={(event) => setFirst(Math.floor(event.target.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ height: 1000 * ROW_HEIGHT, position: "relative" }}>
        {[0, 1, 2, 3, 4].map((slot) => (
          <div key={slot} style={{ position: "absolute", top: (first + slot) * ROW_HEIGHT }}>
            <span>{`Person ${first + slot}`}</span>{" "}
            <button type="button" onClick={() => onPick(first + slot)}>
              Pick
            </button>
          </div>
        ))}
      </div>
    </section>
  );
}

function App() {
  const [state, setState] = useState({ text: "", date: "", range: "1", color: "#000000", box: false, mui: "Apple" });
  window.state.react = state;
  const set = (name) => (value) => setState((before) => ({ ...before, [name]: value }));
  const bound = (name) => ({ value: state[name], onChange: (event) => set(name)(event.target.value) });
  return (
    <>
      {["text", "date", "range", "color"].map((type) => (
        <input key={type} type={type} aria-label={`React ${type}`} {...bound(type)} />
      ))}
      <input
        type="checkbox"
        aria-label="React box"
        checked={state.box}
        onChange={(event) => set("box")(event.target.checked)}
      />
      <input aria-label="Stubborn" value="fixed" onChange={() => {}} />
      <Select.Root onValueChange={set("radix")}>
        <Select.Trigger aria-label="Radix">
          <Select.Value placeholder="Choose" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content position="popper" style={{ background: "white" }}>
            <Select.Viewport>
              {FRUITS.map((fruit) => (
                <Select.Item key={fruit} value={fruit}>
                  <Select.ItemText>{fruit}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <TextField select label="Material" {...bound("mui")}>
        {FRUITS.map((fruit) => (
          <MenuItem key={fruit} value={fruit}>
            {fruit}
          </MenuItem>
        ))}
      </TextField>
      <Cities onChange={set("city")} />
      <VirtualList onPick={set("person")} />
    </>
  );
}

const place = () => document.body.appendChild(document.createElement("div"));
window.state = { vue: reactive({ text: "", lazy: "" }) };
createRoot(place()).render(<App />);
createApp({
  data: () => window.state.vue,
  template: '<input aria-label="Vue text" v-model="text"><input aria-label="Vue lazy" v-model.lazy="lazy">',
}).mount(place());
const phone = place().appendChild(Object.assign(document.createElement("input"), { ariaLabel: "Phone" }));
const mask = IMask(phone, { mask: "(000) 000-0000" });
mask.on("accept", () => {
  window.state.phone = mask.unmaskedValue;
});
