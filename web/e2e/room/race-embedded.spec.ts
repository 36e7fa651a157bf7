import { testRaces } from './race';

testRaces('mouse');
