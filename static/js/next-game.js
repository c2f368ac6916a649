// The MC types the next game's date in their own time zone, and the form says which that is on that day.
const offsetOf = (date) => -date.getTimezoneOffset();

export function prepare(field) {
  const { form } = field;
  const noteOffset = () => (form.elements.offset.value = offsetOf(new Date(field.value)) || 0);
  if (field.dataset.moment && !field.value) {
    const date = new Date(field.dataset.moment);
    field.value = new Date(date.getTime() + offsetOf(date) * 60000).toISOString().slice(0, 16);
  }
  field.addEventListener("input", noteOffset);
  field.addEventListener("change", noteOffset);
  noteOffset();
  form.querySelector(".primary").disabled = false;
}
