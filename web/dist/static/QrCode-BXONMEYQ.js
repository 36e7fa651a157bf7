import{a as o}from"/static/chunk-K64QU6CR.js";import"/static/chunk-MP6OWYEL.js";export{o as QrCode};
