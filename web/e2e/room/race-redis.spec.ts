import { test } from '../fixtures';
import { testRaces } from './race';

test.use({ store: 'redis' });
testRaces('socket');
