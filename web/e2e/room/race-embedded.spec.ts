import { testRaces } from './race';

testRaces();
