import { Icon } from '../../ui/Icon';
import { nightPath } from './api';

export function CalendarLink({ code }: { code: string }) {
  return (
    <a class="button" href={`${nightPath(code)}/calendar.ics`} download="fortyrace-night.ics">
      <Icon name="calendar" /> Add to calendar
    </a>
  );
}
